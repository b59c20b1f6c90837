package dev.shardlab.lab;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Narrows the search for the truth of a top-level {@code terms} list to the terms that a comparison
 * with one answer can reach. The whole truth has a bucket for each term on each shard. One shard of
 * all the documents ranks the terms without error, and builds only the first buckets.
 */
final class TermCandidates {
  /** With fewer documents outside a list, its whole truth is cheap. */
  private static final long FEWEST_OTHER_DOCS = 5_000;

  /**
   * How far down the ranking is followed: by count, which has a floor too, and by anything else.
   */
  private static final int DEPTH_BY_COUNT = 20_000;

  private static final int DEPTH = 1_000;

  /** Sums in another order may differ by this share, and so rank otherwise. */
  private static final double ROUNDING = 1e-9;

  private static final Set<String> PLAIN_OPTIONS =
      Set.of(
          "field",
          "size",
          "shard_size",
          "order",
          "min_doc_count",
          "show_term_doc_count_error",
          "collect_mode",
          "execution_hint");
  private static final Set<String> EXACT_METRICS =
      Set.of("sum", "avg", "min", "max", "value_count");

  private static final Set<String> OTHER_PLAIN_KINDS =
      Set.of("terms", "stats", "cardinality", "percentiles");

  /** How queries that match the same documents in any layout use fields. */
  private static final Set<FieldRead.Use> PLAIN_USES =
      EnumSet.of(FieldRead.Use.EXISTS, FieldRead.Use.TERM, FieldRead.Use.RANGE);

  private final LocalIndices indices;
  private final Question question;
  private final Function<SearchRequest, SearchResponse> inOneShard;

  private TermCandidates(
      LocalIndices indices, Question question, Function<SearchRequest, SearchResponse> inOneShard) {
    this.indices = indices;
    this.question = question;
    this.inOneShard = inOneShard;
  }

  /**
   * @param terms by the name of each list that can be narrowed, those to include
   * @param wantsOneShard whether a long list is left, and one shard gives the same truth with less
   *     merging
   */
  record Narrowed(Map<String, ArrayNode> terms, boolean wantsOneShard) {
    static final Narrowed NOTHING = new Narrowed(Map.of(), false);

    ObjectNode apply(ObjectNode body) {
      ObjectNode narrowed = body.deepCopy();
      terms.forEach(
          (list, included) ->
              Question.definition(narrowed, List.of(list))
                  .withObjectProperty("terms")
                  .set("include", included));
      return narrowed;
    }
  }

  static Narrowed find(
      LocalIndices indices, Question question, SearchRequest request, Results answer) {
    if (indices.inOneShard() == null
        || question.body().has("terminate_after")
        || question.body().has("min_score")
        || question.body().has("knn")
        || request.reads().anyMatch(read -> read.name().startsWith("_"))
        || !request.selection().query().reads().allMatch(read -> PLAIN_USES.contains(read.use()))) {
      return Narrowed.NOTHING;
    }
    Map<String, ArrayNode> found = new HashMap<>();
    boolean leftLong = false;
    TermCandidates finder = new TermCandidates(indices, question, indices.inOneShard());
    for (Outline list : question.outlines()) {
      if (answer.get(list.name()) instanceof Result.Buckets reported && isPlain(list, reported)) {
        List<Bucket> reached = finder.reached(list, reported.buckets());
        leftLong |= reached.isEmpty();
        if (!reached.isEmpty()) {
          ArrayNode terms = Json.array();
          reached.forEach(bucket -> terms.add(bucket.label()));
          found.put(list.name(), terms);
        }
      }
    }
    return new Narrowed(
        found,
        leftLong
            && Outline.byPath(question.outlines()).values().stream()
                .allMatch(TermCandidates::ignoresLayout));
  }

  private static boolean ignoresLayout(Outline outline) {
    return (EXACT_METRICS.contains(outline.kind()) || OTHER_PLAIN_KINDS.contains(outline.kind()))
        && !outline.options().has("script");
  }

  private static boolean isPlain(Outline list, Result.Buckets reported) {
    return list.kind().equals("terms")
        && list.options()
            .propertyStream()
            .allMatch(option -> PLAIN_OPTIONS.contains(option.getKey()))
        && list.options().path("order").size() <= 1
        && list.options().path("min_doc_count").asLong(1) > 0
        && list.children().stream().noneMatch(Outline::dropsBuckets)
        && reported.header().path("sum_other_doc_count").asLong() >= FEWEST_OTHER_DOCS
        && reported.buckets().size() == list.options().path("size").asInt(10)
        // Other keys, such as dates and floats, might not be found again by their labels.
        && reported.buckets().stream()
            .allMatch(
                bucket ->
                    (bucket.key() instanceof String || bucket.key() instanceof Long)
                        && bucket.key().toString().equals(bucket.label()));
  }

  /**
   * The true list, down to every reported term and past all that tie. Empty if that is not known.
   */
  private List<Bucket> reached(Outline list, List<Bucket> reported) {
    boolean isByCount = list.order().equals(Outline.BY_COUNT);
    boolean isByKey = list.order().equals(Outline.BY_KEY);
    if (!isByCount
        && !isByKey
        && list.children().stream()
            .noneMatch(
                child ->
                    child.name().equals(list.order())
                        && EXACT_METRICS.contains(child.kind())
                        && child.options().size() == 1
                        && child.options().has("field"))) {
      return List.of();
    }
    ObjectNode definition =
        list.definition(child -> !isByCount && child.name().equals(list.order())).deepCopy();
    ObjectNode options = definition.withObjectProperty("terms");
    boolean hasFloor =
        isByCount
            && options.path("order").findValuesAsText(Outline.BY_COUNT).stream()
                .noneMatch("asc"::equalsIgnoreCase);
    int depth = reported.size() + (hasFloor ? DEPTH_BY_COUNT : DEPTH);
    // No reported count is too high, so no term below the least of them matters.
    long floor =
        hasFloor
            ? reported.get(reported.size() - 1).docCount()
            : options.path("min_doc_count").asLong(1);
    options
        .put("size", depth)
        .put("shard_size", depth)
        .put("min_doc_count", floor)
        .put("shard_min_doc_count", floor);
    List<Bucket> ranking = rank(list.name(), definition);
    if (hasFloor) {
      return ranking.size() < depth ? ranking : List.of();
    }
    Set<Object> unseen =
        reported.stream().map(Bucket::key).collect(Collectors.toCollection(HashSet::new));
    for (int rank = 1; rank < ranking.size(); rank++) {
      unseen.remove(ranking.get(rank - 1).key());
      if (unseen.isEmpty()
          && (isByKey || areApart(list, ranking.get(rank - 1), ranking.get(rank)))) {
        return ranking.subList(0, rank);
      }
    }
    return List.of();
  }

  private List<Bucket> rank(String name, ObjectNode definition) {
    ObjectNode body = question.selection();
    body.putObject("aggs").set(name, definition);
    try {
      Results results = inOneShard.apply(indices.parser().apply(body)).aggregations();
      return results != null && results.get(name) instanceof Result.Buckets list
          ? list.buckets()
          : List.of();
    } catch (EngineException tooManyBuckets) {
      return List.of();
    }
  }

  private static boolean areApart(Outline list, Bucket upper, Bucket lower) {
    ToDoubleFunction<Bucket> value =
        bucket ->
            list.order().equals(Outline.BY_COUNT)
                ? (double) bucket.docCount()
                : bucket.children().sortValue(List.of(list.order()));
    return Math.abs(value.applyAsDouble(upper) - value.applyAsDouble(lower))
        > ROUNDING * Math.abs(value.applyAsDouble(upper));
  }
}
