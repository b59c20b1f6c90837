package dev.shardlab.aggregation.pipeline;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.metric.ExtendedStats;
import dev.shardlab.aggregation.metric.Stats;
import dev.shardlab.aggregation.metric.Summary;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * {@code min_bucket}, {@code max_bucket}, {@code sum_bucket}, {@code avg_bucket}, {@code
 * stats_bucket} and {@code extended_stats_bucket}. Only the last has a {@code sigma}.
 */
public record BucketStats(Input input, double sigma) implements BucketMetricsPipeline {
  static BucketStats parse(Options options, Definition definition) {
    double sigma =
        definition.type().equals("extended_stats_bucket")
            ? EngineException.renamingPlain(Options.PARSING, () -> options.number("sigma", 2))
            : 0;
    if (!(sigma >= 0)) {
      throw EngineException.illegalArgument("sigma must be a non-negative double");
    }
    return new BucketStats(Input.parse(options, definition), sigma);
  }

  @Override
  public Result summarize(Series series) {
    Summary summary = series.summary(input.format());
    return switch (input.type()) {
      case "min_bucket" -> withKeys(summary.min(), series);
      case "max_bucket" -> withKeys(summary.max(), series);
      case "sum_bucket" -> input.simple(summary.sum());
      case "avg_bucket" -> input.simple(summary.avg());
      case "stats_bucket" -> Stats.result(input.type(), summary);
      default -> ExtendedStats.result(input.type(), summary, sigma);
    };
  }

  /** A value, and every bucket that has it. */
  private Result withKeys(double value, Series series) {
    ObjectNode body =
        PipelineResults.show(Json.object(), PipelineResults.VALUE, value, input.format());
    ArrayNode keys = body.putArray("keys");
    IntStream.range(0, series.values().length)
        .filter(i -> series.values()[i] == value)
        .forEach(i -> keys.add(series.labels().get(i)));
    return new Result.Metric("bucket_metric_value", body, Map.of(PipelineResults.VALUE, value));
  }
}
