package dev.shardlab.query.knn;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.VectorTraits;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.vector.VectorSpace;
import dev.shardlab.vector.Vectors;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code knn}, in either engine's form: each shard's {@code k} nearest documents among those that
 * pass the filters.
 *
 * @param threshold of the kind that {@code cutoff} names
 */
public record KnnQuery(
    String field, List<Float> vector, int k, List<Query> filters, Cutoff cutoff, double threshold)
    implements Query {
  private static final int DEFAULT_K = 10;
  private static final int MAX_K = 10_000;

  public enum Cutoff {
    NONE,
    SIMILARITY,
    MAX_DISTANCE,
    MIN_SCORE
  }

  public static Query parse(Clause clause) {
    Engine engine = clause.context().engine();
    if (engine.has(VectorTraits.KNN_PLUGIN)) {
      return clause.fieldOptions("vector", (field, options) -> ofPlugin(clause, field, options));
    } else if (!engine.has(VectorTraits.KNN_SECTION)) {
      throw EngineException.parsing("unknown query [knn]");
    }
    return clause.options(
        Options.X_CONTENT,
        options ->
            options.parsing(
                () -> {
                  options.unsupported("query_vector_builder");
                  options.node(
                      "rescore_vector"); // These two tune an approximation that is not made here.
                  options.node("visit_percentage");
                  int candidates = count(options, "num_candidates", MAX_K);
                  int k = count(options, "k", Math.min(DEFAULT_K, candidates));
                  if (k > candidates) {
                    throw EngineException.illegalArgument(
                        "[num_candidates] cannot be less than [k]");
                  }
                  return new KnnQuery(
                      options.requiredString("field"),
                      vector(options, "query_vector"),
                      k,
                      clause.queries(options, "filter"),
                      options.has("similarity") ? Cutoff.SIMILARITY : Cutoff.NONE,
                      options.number("similarity", 0));
                }));
  }

  private static Query ofPlugin(Clause clause, String field, Options options) {
    options.unsupported("expand_nested_docs", "ignore_unmapped");
    options.node("method_parameters"); // These two tune an approximation that is not made here.
    options.node("rescore");
    if (Stream.of("k", "max_distance", "min_score").filter(options::has).count() != 1) {
      throw EngineException.illegalArgument(
          "[knn] requires exactly one of k, distance or score to be set");
    }
    Cutoff cutoff =
        options.has("k")
            ? Cutoff.NONE
            : options.has("min_score") ? Cutoff.MIN_SCORE : Cutoff.MAX_DISTANCE;
    return new KnnQuery(
        field,
        vector(options, "vector"),
        count(options, "k", MAX_K),
        clause.queries(options, "filter"),
        cutoff,
        options.number(cutoff == Cutoff.MIN_SCORE ? "min_score" : "max_distance", 0));
  }

  private static int count(Options options, String name, int fallback) {
    int count = options.integer(name, fallback);
    if (count < 1 || count > MAX_K) {
      throw EngineException.illegalArgument(
          "[" + name + "] must be in the range [1, " + MAX_K + "]");
    }
    return count;
  }

  private static List<Float> vector(Options options, String name) {
    float[] vector = Vectors.parse(options.required(name));
    return IntStream.range(0, vector.length).mapToObj(i -> vector[i]).toList();
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(
        Stream.of(FieldRead.filter(field, FieldRead.Use.ANY)),
        filters.stream().flatMap(Query::reads));
  }

  @Override
  public Plan plan(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null && context.engine().has(VectorTraits.KNN_SECTION)) {
      return MatchAllOrNone.NONE;
    }
    VectorSpace space = mapped == null ? null : mapped.type().vectors();
    if (mapped == null || space == null) {
      throw EngineException.illegalArgument(
          "[knn] queries are only supported on vector fields, and [" + field + "] is not one");
    } else if (!space.searchable()) {
      throw EngineException.illegalArgument(
          "to perform knn search on field ["
              + field
              + "], it must be indexed: see [index] in its mapping, or on OpenSearch the setting [index.knn]");
    }
    float[] target = new float[vector.size()];
    IntStream.range(0, target.length).forEach(i -> target[i] = vector.get(i));
    float leastScore =
        switch (cutoff) {
          case NONE -> 0;
          case SIMILARITY -> space.scoreOfSimilarity(threshold);
          case MAX_DISTANCE -> space.scoreOfDistance(threshold);
          case MIN_SCORE -> (float) threshold;
        };
    filters.forEach(context.queries()::plan);
    return new NearestPlan(context, mapped, space.check(target), k, leastScore, filters);
  }
}
