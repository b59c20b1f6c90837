package dev.shardlab.inplace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.metric.Deviations;
import dev.shardlab.aggregation.metric.ExtendedStats;
import dev.shardlab.aggregation.metric.Summary;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import java.util.concurrent.CompletableFuture;

/**
 * The truth of {@code extended_stats}. Where the engine's variance may have lost digits, it is
 * asked for again, of each value less the mean.
 */
record VarianceTruth(SearchBatcher batcher, RequestNode node, BucketScope scope) {
  /** A variance of at least this share of the mean square has ten right digits. */
  private static final double LEAST_SAFE_SHARE = 1e-5;

  /**
   * @param whole the engine's answer for all the documents of the bucket
   */
  CompletableFuture<Result> find(Result whole) {
    JsonNode stats = ((Result.Metric) whole).body();
    long count = stats.path("count").asLong();
    double mean = stats.path("avg").asDouble();
    if (count < 2
        || stats.path("variance").asDouble()
            > LEAST_SAFE_SHARE * stats.path("sum_of_squares").asDouble() / count) {
      return completedFuture(whole);
    }
    if (stats.path("min").equals(stats.path("max"))) {
      return completedFuture(result(stats, new Deviations(count, mean, 0, 0)));
    }
    JsonNode lessMean =
        RequestNode.scripted(RequestNode.valuesOf(node.options()), "_value - params.x", mean);
    return batcher
        .ask(
            scope,
            Json.object().set(node.kind(), lessMean),
            new SearchBatcher.Weight(node.outline(), 1, batcher.session().shards()))
        .thenApply(
            shifted ->
                result(
                    stats,
                    new Deviations(
                        count,
                        mean,
                        shifted.path("avg").asDouble(),
                        shifted.path("variance").asDouble() * count)));
  }

  private Result result(JsonNode stats, Deviations deviations) {
    Summary summary =
        new Summary(
            deviations.count(),
            stats.path("sum").asDouble(),
            stats.path("min").asDouble(),
            stats.path("max").asDouble(),
            stats.path("sum_of_squares").asDouble(),
            deviations,
            new ValueFormat.Raw());
    return ExtendedStats.result(node.kind(), summary, node.options().path("sigma").asDouble(2));
  }
}
