package dev.shardlab.field.types;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.TextSearch;
import dev.shardlab.field.ValueSink;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/** {@code keyword} and {@code wildcard}: whole strings, after the normalizer. */
class KeywordType extends StringType {
  /** These differ in their parameters, and a wildcard is not scored. */
  enum Variant {
    KEYWORD,
    WILDCARD,
    FLATTENED
  }

  private final Variant variant;
  private final int ignoreAbove;
  private final @Nullable String normalizer;
  private final boolean splitsQueries;
  private final boolean hasDocValues;
  private final boolean norms;
  private final TextSearch.Scoring scoring;
  private final boolean scoresTerms;

  /** Accepts all the parameters of {@code keyword}. */
  KeywordType(Parameters parameters) {
    this(parameters, Variant.KEYWORD);
  }

  KeywordType(Parameters parameters, Variant variant) {
    super(parameters);
    this.variant = variant;
    boolean wildcard = variant == Variant.WILDCARD;
    boolean keyword = variant == Variant.KEYWORD;
    hasDocValues =
        parameters
            .peek("doc_values")
            .asBoolean(!wildcard || engineHas(MappingTraits.WILDCARD_DOC_VALUES));
    if (wildcard) {
      parameters.get("doc_values").flag(engineHas(MappingTraits.WILDCARD_DOC_VALUES));
      if (engineHas(MappingTraits.WILDCARD_SHOWS_DOC_VALUES)) {
        parameters.get("doc_values").alwaysShow();
      }
    } else {
      parameters.acceptCommon();
      parameters
          .get("index_options")
          .oneOf(keyword ? "docs|freqs" : TextType.INDEX_OPTIONS, "docs");
    }
    parameters.acceptNullValue(value -> TextNode.valueOf(value.text()));
    ignoreAbove = parameters.get("ignore_above").updatable().count(Integer.MAX_VALUE);
    norms = keyword && readNorms(false);
    scoring = wildcard ? TextSearch.Scoring.BM25 : readSimilarity();
    normalizer =
        variant == Variant.FLATTENED ? null : parameters.get("normalizer").nullable().string();
    if (normalizer != null) {
      parameters.requireNormalizer(normalizer);
    }
    splitsQueries =
        !wildcard && parameters.get("split_queries_on_whitespace").updatable().flag(false);
    boolean usesSimilarity =
        !engineHas(QueryTraits.CONSTANT_KEYWORD_SCORES)
            || (keyword && parameters.get("use_similarity").updatable().flag(false));
    scoresTerms = usesSimilarity && !wildcard && isIndexed() && scoring == TextSearch.Scoring.BM25;
    if (keyword) {
      parameters.acceptDimension();
    }
    allow(
        Capability.ANALYSIS,
        Capability.COLLAPSE,
        Capability.MIN_MAX_SORT,
        Capability.KNOWN_CARDINALITY);
    if (engineHas(TermsTraits.KEYWORD_BACKGROUND_FROM_STATISTICS)) {
      allow(Capability.TERM_STATISTICS);
    }
  }

  static KeywordType wildcard(Parameters parameters) {
    return new KeywordType(parameters, Variant.WILDCARD);
  }

  @Override
  public boolean hasDocValues() {
    return hasDocValues;
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    BytesRef term = value.utf8();
    // A string has no more characters than bytes, so most need no decoding.
    if (term.length > ignoreAbove && value.chars().length > ignoreAbove) {
      into.tooLong();
      return;
    }
    term = normalizer == null ? term : term(value.text());
    if (term.length > IndexWriter.MAX_TERM_LENGTH
        && variant == Variant.KEYWORD
        && (isIndexed() || hasDocValues())) {
      throw new ValueSink.ImmenseTerm(path(), term.length);
    }
    into.add(term);
  }

  @Override
  public int ignoreAbove() {
    return ignoreAbove;
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.OneTerm(term(value), scoresTerms);
  }

  @Override
  public Match termsQuery(List<String> values, Match.Context context) {
    return new Match.AnyTerm(values.stream().map(this::term).sorted().distinct().toList());
  }

  @Override
  public String normalize(String value) {
    if (normalizer == null) {
      return value;
    }
    BytesRefBuilder term = new BytesRefBuilder();
    TokenStreams.forEach(indexAnalyzer(), value, term::copyBytes);
    return term.get().utf8ToString();
  }

  @Override
  public TextSearch textSearch() {
    Analyzer search =
        splitsQueries ? parameters.analysis().analyzer("whitespace") : TextSearch.VERBATIM;
    return new TextSearch(indexAnalyzer(), search, search, IndexOptions.DOCS, 0, norms, scoring);
  }

  @Override
  protected @Nullable JsonNode fetch(FieldValue value) {
    String text = value.text();
    return text.length() > ignoreAbove ? null : TextNode.valueOf(normalize(text));
  }

  private Analyzer indexAnalyzer() {
    return parameters.analysis().normalizer(requireNonNullElse(normalizer, Analysis.DEFAULT));
  }
}
