package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.DerivedValues;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.TextSearch;
import dev.shardlab.field.ValueSink;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.memory.IncrementalBuild;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;

/** {@code text} and {@code match_only_text}. The column holds the strings as they were written. */
class TextType extends StringType {
  static final String INDEX_OPTIONS = "docs|freqs|positions|offsets";

  /** Analysing one document can take as long as a block of others. */
  private static final int ANALYSED_DOCS_PER_STEP = 16;

  private final Analysis analysis;
  private final IndexOptions indexOptions;
  private final boolean norms;
  private final TextSearch.Scoring scoring;
  private final String analyzer;
  private final String searchAnalyzer;
  private final String quoteAnalyzer;
  private final int positionGap;
  private final boolean fielddata;
  private final JsonNode frequencyFilter;

  TextType(Parameters parameters) {
    super(parameters);
    analysis = parameters.analysis();
    boolean matchOnly = name().equals("match_only_text");
    parameters.acceptCommon();
    if (engineHas(MappingTraits.STRICT_MAPPINGS)) {
      parameters.refuse("doc_values");
    } else {
      parameters.get("doc_values").discard();
    }
    String options = parameters.get("index_options").oneOf(INDEX_OPTIONS, "positions");
    indexOptions =
        switch (matchOnly ? "positions" : options) {
          case "docs" -> IndexOptions.DOCS;
          case "freqs" -> IndexOptions.DOCS_AND_FREQS;
          default -> IndexOptions.DOCS_AND_FREQS_AND_POSITIONS;
        };
    parameters
        .get("term_vector")
        .oneOf("no|yes|with_offsets|with_positions(_offsets)?(_payloads)?", "no");
    norms = readNorms(true);
    analyzer = parameters.requireAnalyzer(parameters.get("analyzer").string(Analysis.DEFAULT));
    searchAnalyzer = readAnalyzer("search_analyzer", analyzer, "default_search");
    quoteAnalyzer = readAnalyzer("search_quote_analyzer", searchAnalyzer, "default_search_quoted");
    if (parameters.get("search_analyzer").isShown()) {
      parameters.get("analyzer").alwaysShow();
    }
    TextSearch.Scoring similarity = readSimilarity();
    scoring = matchOnly ? TextSearch.Scoring.CONSTANT : similarity;
    positionGap =
        parameters.get("position_increment_gap").explicit().count(analysis.positionGap(analyzer));
    fielddata = parameters.get("fielddata").updatable().flag(false);
    if (fielddata && !isIndexed()) {
      throw Parameter.error(
          "Cannot enable fielddata on a [text] field that is not indexed: [" + path() + "]");
    }
    frequencyFilter =
        parameters.get("fielddata_frequency_filter").updatable().options(TextType::frequencies);
    parameters.get("index_prefixes").options(TextType::prefixes);
    parameters.get("index_phrases").flag(false);
    allow(Capability.FULL_TEXT, Capability.ANALYSIS, Capability.TERM_STATISTICS);
  }

  @Override
  public boolean hasDocValues() {
    return fielddata;
  }

  @Override
  public void requireDocValues() {
    if (!fielddata) {
      throw EngineException.illegalArgument(
          "Text fields are not optimised for operations that require per-document field data like"
              + " aggregations and sorting, so these operations are disabled by default. Please use"
              + " a keyword field instead. Alternatively, set fielddata=true on [%s]"
                  .formatted(path()));
    }
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    into.add(value.utf8());
  }

  @Override
  public DerivedValues derivedValues() {
    return new DerivedValues(
        List.of(path(), frequencyFilter), false, segment -> fielddata(segment.stored(path())));
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.InLucene(new TermQuery(new Term(path(), value)), true);
  }

  @Override
  public Match termsQuery(List<String> values, Match.Context context) {
    return new Match.InLucene(
        new TermInSetQuery(path(), values.stream().map(this::term).toList()), false);
  }

  @Override
  public Match rangeQuery(Bounds bounds, Match.Context context) {
    Match.TermsBetween ends = Match.TermsBetween.of(bounds, this::term);
    return new Match.InLucene(
        new TermRangeQuery(path(), ends.from(), ends.to(), ends.includeFrom(), ends.includeTo()),
        false);
  }

  @Override
  public TextSearch textSearch() {
    return new TextSearch(
        analysis.analyzer(analyzer),
        analysis.analyzer(searchAnalyzer),
        analysis.analyzer(quoteAnalyzer),
        indexOptions,
        positionGap,
        norms,
        scoring);
  }

  private IncrementalBuild<Column> fielddata(Column texts) {
    Analyzer chain = analysis.analyzer(analyzer);
    ColumnBuilder tokens = new ColumnBuilder();
    Column.ValueVisitor add =
        (doc, index, text) ->
            TokenStreams.forEach(
                chain,
                texts.dictionary().term((int) text).utf8ToString(),
                token -> tokens.add(doc, token));
    return new IncrementalBuild<>(
        texts.docCount(),
        ANALYSED_DOCS_PER_STEP,
        (from, to) -> texts.forEachDistinct(from, to, add),
        () -> filterByFrequency(tokens.build(texts.docCount())));
  }

  private Column filterByFrequency(Column tokens) {
    int docs = tokens.present().cardinality();
    if (frequencyFilter.isMissingNode()
        || docs < frequencyFilter.path("min_segment_size").asInt()) {
      return tokens;
    }
    int min = frequencyLimit("min", docs);
    int max = frequencyLimit("max", docs);
    int[] frequencies = new int[tokens.dictionary().size()];
    tokens.forEachDistinct(0, tokens.docCount(), (doc, index, term) -> frequencies[(int) term]++);
    ColumnBuilder kept = new ColumnBuilder();
    Column.ValueVisitor keep =
        (doc, index, term) -> {
          if (frequencies[(int) term] >= min && frequencies[(int) term] <= max) {
            kept.add(doc, tokens.dictionary().term((int) term));
          }
        };
    tokens.forEachDistinct(0, tokens.docCount(), keep);
    return kept.build(tokens.docCount());
  }

  /** A limit above 1 is a count of documents, and otherwise a share. */
  private int frequencyLimit(String name, int docs) {
    double limit = frequencyFilter.path(name).asDouble();
    return (int) (limit > 1 ? limit : docs * limit);
  }

  /** A field that names no analyzer takes the index's default for this use, if there is one. */
  private String readAnalyzer(String name, String inherited, String indexDefault) {
    boolean takesDefault =
        parameters.peek("analyzer").isMissingNode() && analysis.hasAnalyzer(indexDefault);
    return parameters.requireAnalyzer(
        parameters.get(name).updatable().string(takesDefault ? indexDefault : inherited));
  }

  private static JsonNode prefixes(Options options) {
    return Json.object()
        .put("min_chars", options.integer("min_chars", 2))
        .put("max_chars", options.integer("max_chars", 5));
  }

  private static JsonNode frequencies(Options options) {
    return Json.object()
        .put("min", options.number("min", 0))
        .put("max", options.number("max", Integer.MAX_VALUE))
        .put("min_segment_size", options.integer("min_segment_size", 0));
  }
}
