package dev.shardlab.query.similar;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.MinimumShouldMatch;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.term.TermsQuery;
import dev.shardlab.settings.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.jspecify.annotations.Nullable;

/**
 * {@code more_like_this}.
 *
 * @param fields none for the index's default fields
 * @param include whether the documents that are named by id may match
 */
public record MoreLikeThisQuery(
    List<String> fields,
    Examples like,
    Examples unlike,
    TermSelection selection,
    @Nullable String analyzer,
    String minimumShouldMatch,
    boolean include,
    boolean refusesOtherTypes)
    implements Query {
  /** The engines read no further into a text. */
  private static final int MAX_TOKENS = 5_000;

  public record Examples(List<String> texts, List<LikedDocument> documents) {
    static Examples parse(Options options, String option) {
      List<JsonNode> all = options.list(option);
      return new Examples(
          all.stream().filter(JsonNode::isValueNode).map(JsonNode::asText).toList(),
          all.stream()
              .filter(JsonNode::isContainerNode)
              .map(item -> Options.read(option, "parse_exception", item, LikedDocument::parse))
              .toList());
    }
  }

  private record Word(String path, String text) {}

  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          if (options.list("like").isEmpty()) {
            throw clause.error("requires 'like' to be specified");
          } else if (options.has("fields") && options.list("fields").isEmpty()) {
            throw clause.error("requires 'fields' to be non-empty");
          }
          return new MoreLikeThisQuery(
              options.strings("fields"),
              Examples.parse(options, "like"),
              Examples.parse(options, "unlike"),
              TermSelection.parse(options),
              options.string("analyzer"),
              options.string("minimum_should_match", "30%"),
              options.flag("include", false),
              options.flag("fail_on_unsupported_field", true));
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    Stream<String> ofDocuments =
        Stream.of(like, unlike)
            .flatMap(examples -> examples.documents().stream())
            .flatMap(
                document ->
                    document.fields().isEmpty() && document.id() == null
                        ? Stream.of("*")
                        : document.fields().stream());
    return Stream.concat(
        (fields.isEmpty() ? Stream.of("*") : fields.stream())
            .map(name -> FieldRead.filter(name, FieldRead.Use.WORDS)),
        ofDocuments.map(name -> FieldRead.optional(name, FieldRead.Use.WORDS)));
  }

  @Override
  public Plan plan(ShardContext context) {
    List<String> names = names(context);
    if (names.isEmpty()) {
      return MatchAllOrNone.NONE;
    }
    List<String> ofDocuments = fields.isEmpty() ? List.of("*") : names;
    List<Field> mapped =
        names.stream()
            .map(context.reader()::field)
            .filter(Objects::nonNull)
            .map(Field::forFullText)
            .filter(field -> field.supports(Capability.ANALYSIS))
            .toList();
    Field first = context.reader().field(names.get(0));
    Analysis analysis = context.reader().mapping().analysis();
    Analyzer forTexts =
        analyzer != null && analysis.hasAnalyzer(analyzer)
            ? analysis.analyzer(analyzer)
            : first == null
                ? analysis.analyzer(Analysis.DEFAULT)
                : first.forFullText().textSearch().searchAnalyzer();
    String firstPath = first == null ? names.get(0) : first.forFullText().path();

    Set<Word> unwanted = new HashSet<>();
    unlike
        .texts()
        .forEach(
            text ->
                TokenStreams.forEach(
                    forTexts,
                    text,
                    term -> unwanted.add(new Word(firstPath, term.utf8ToString()))));
    unlike
        .documents()
        .forEach(
            document ->
                document.forEachTerm(
                    context,
                    ofDocuments,
                    (field, term) -> unwanted.add(new Word(field.path(), term))));

    Map<String, Integer> ofTexts = new HashMap<>();
    for (String text : like.texts()) {
      int[] read = {0};
      TokenStreams.forEach(
          forTexts,
          text,
          term -> {
            if (++read[0] <= MAX_TOKENS
                && !unwanted.contains(new Word(firstPath, term.utf8ToString()))) {
              count(ofTexts, term.utf8ToString());
            }
          });
    }
    Plan similar =
        BoolPlan.anyOf(
            List.of(
                enoughOf(termsOfDocuments(context, ofDocuments, unwanted)),
                enoughOf(selection.best(ofTexts, mapped, context))));
    List<String> ids =
        like.documents().stream().map(LikedDocument::id).filter(Objects::nonNull).toList();
    return include || ids.isEmpty()
        ? similar
        : BoolPlan.of(
            List.of(similar),
            List.of(),
            List.of(),
            List.of(context.queries().plan(new TermsQuery(MetaFields.ID, ids))),
            0);
  }

  private List<String> names(ShardContext context) {
    if (fields.isEmpty()) {
      List<String> defaults = context.reader().settings().list(Setting.DEFAULT_FIELD);
      if (defaults.equals(List.of("*")) && !(like.texts().isEmpty() && unlike.texts().isEmpty())) {
        throw EngineException.illegalArgument(
            "[more_like_this] query cannot infer the field to analyze the free text: set [fields], or the setting [index.query.default_field]");
      }
      return defaults;
    }
    List<String> names = new ArrayList<>();
    for (String name : fields) {
      Field field = context.reader().field(name);
      if (field == null || field.supports(Capability.ANALYSIS)) {
        names.add(name);
      } else if (refusesOtherTypes) {
        throw EngineException.illegalArgument(
            "more_like_this only supports text/keyword fields: [" + name + "]");
      }
    }
    return names;
  }

  /** The best terms of each field, which are looked for in that field alone. */
  private List<Plan> termsOfDocuments(
      ShardContext context, List<String> names, Set<Word> unwanted) {
    Map<Field, SortedMap<String, Integer>> counts = new LinkedHashMap<>();
    for (LikedDocument document : like.documents()) {
      document.forEachTerm(
          context,
          names,
          (field, term) -> {
            if (!unwanted.contains(new Word(field.path(), term))) {
              count(counts.computeIfAbsent(field, key -> new TreeMap<>()), term);
            }
          });
    }
    List<Plan> terms = new ArrayList<>();
    counts.forEach(
        (field, sorted) -> {
          Map<String, Integer> hashed = new HashMap<>();
          sorted.forEach(hashed::put);
          terms.addAll(selection.best(hashed, List.of(field), context));
        });
    return terms;
  }

  /** Unlike {@code merge}, {@code put} keeps the order in which the engines' map has its words. */
  private static void count(Map<String, Integer> counts, String word) {
    counts.put(word, counts.getOrDefault(word, 0) + 1);
  }

  private Plan enoughOf(List<Plan> terms) {
    return BoolPlan.of(
        List.of(),
        List.of(),
        terms,
        List.of(),
        MinimumShouldMatch.of(minimumShouldMatch, terms.size()));
  }
}
