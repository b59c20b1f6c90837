package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.metric.Percentiles;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Exact percentiles of a number over buckets: each is the nearest value, never one in between. */
public record PercentilesBucket(Input input, List<Double> percents, boolean keyed)
    implements BucketMetricsPipeline {

  static PercentilesBucket parse(Options options, Definition definition) {
    List<Double> percents =
        options.has("percents")
            ? options.list("percents").stream()
                .map(percent -> percent.asDouble(Double.NaN))
                .toList()
            : Percentiles.DEFAULT_PERCENTS;
    if (!percents.stream().allMatch(percent -> percent >= 0 && percent <= 100)) {
      throw EngineException.illegalArgument(
          "percents must only contain non-null doubles from 0.0-100.0 inclusive");
    }
    return new PercentilesBucket(
        Input.parse(options, definition), percents, options.flag("keyed", true));
  }

  @Override
  public Result summarize(Series series) {
    double[] sorted = Arrays.stream(series.values()).sorted().toArray();
    DoubleUnaryOperator nearest =
        percent ->
            sorted.length == 0
                ? Double.NaN
                : sorted[(int) Math.round(percent / 100 * (sorted.length - 1))];
    return PipelineResults.percentiles(input.type(), percents, nearest, keyed, input.format());
  }
}
