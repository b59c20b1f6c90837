package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.metric.Spread;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Options;
import dev.shardlab.sketch.Quantiles;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;

/** The percentiles of all values in a sliding window, from the merged sketches of its buckets. */
public record MovingPercentiles(Window window, Input input) implements HistogramPipeline {
  private static final long MAX_MERGES = 1_000_000;

  static MovingPercentiles parse(Options options, Definition definition) {
    PipelineChecks.requireElasticsearch(definition);
    return new MovingPercentiles(
        Window.parse(options), Input.parse(options, definition, GapPolicy.SKIP));
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    return window.slide(
        name,
        parent,
        bucket -> input.path().sketched(bucket, "percentiles"),
        MAX_MERGES,
        metrics -> {
          reduction.budget().check();
          return metrics.isEmpty() ? null : merged(metrics);
        });
  }

  /** It has the percents and the shape of the aggregation that it reads. */
  private static Result merged(List<Result.Metric> metrics) {
    Result.Metric first = metrics.get(0);
    Quantiles.Recorder recorder = spread(first).distribution().recorder();
    metrics.forEach(metric -> recorder.merge(spread(metric).distribution()));
    Quantiles all = recorder.result();
    DoubleUnaryOperator percentile =
        all.count() == 0 ? percent -> Double.NaN : all.readOut()::percentile;
    List<Double> percents = first.values().keySet().stream().map(Double::valueOf).toList();
    return PipelineResults.percentiles(
        first.type(),
        percents,
        percentile,
        first.body().path("values").isObject(),
        spread(first).format());
  }

  private static Spread spread(Result.Metric metric) {
    return (Spread) Objects.requireNonNull(metric.partial());
  }
}
