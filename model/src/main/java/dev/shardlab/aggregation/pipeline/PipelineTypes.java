package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.AggregationStep;
import dev.shardlab.aggregation.AggregationType;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.function.BiFunction;

/** The registry of this family: one line for each aggregation. */
public final class PipelineTypes {
  public static final List<AggregationType> ALL =
      List.of(
          classic("min_bucket", BucketStats.class, BucketStats::parse),
          classic("max_bucket", BucketStats.class, BucketStats::parse),
          classic("sum_bucket", BucketStats.class, BucketStats::parse),
          classic("avg_bucket", BucketStats.class, BucketStats::parse),
          classic("stats_bucket", BucketStats.class, BucketStats::parse),
          classic("extended_stats_bucket", BucketStats.class, BucketStats::parse),
          classic("percentiles_bucket", PercentilesBucket.class, PercentilesBucket::parse),
          classic("derivative", Derivative.class, Derivative::parse),
          classic("serial_diff", SerialDiff.class, SerialDiff::parse),
          classic("moving_avg", MovingAverage.class, MovingAverage::parse),
          classic("bucket_selector", BucketSelector.class, BucketSelector::parse),
          AggregationType.of("bucket_script", BucketScript.class, BucketScript::parse),
          AggregationType.of("bucket_sort", BucketSort.class, BucketSort::parse),
          AggregationType.of("cumulative_sum", CumulativeSum.class, CumulativeSum::parse),
          AggregationType.of(
              "cumulative_cardinality", CumulativeCardinality.class, CumulativeCardinality::parse),
          AggregationType.of("moving_fn", MovingFunction.class, MovingFunction::parse),
          AggregationType.of(
              "moving_percentiles", MovingPercentiles.class, MovingPercentiles::parse),
          AggregationType.of("normalize", Normalize.class, Normalize::parse));

  private PipelineTypes() {}

  /** The older pipelines call even a missing path a {@code parsing_exception}. */
  private static <S extends AggregationStep> AggregationType classic(
      String name, Class<S> step, BiFunction<Options, Definition, S> parser) {
    return AggregationType.older(
        name,
        step,
        (options, definition) -> {
          if (!options.has(BucketsPath.OPTION)) {
            throw options.error(
                "Missing required field [buckets_path] for aggregation [%s]"
                    .formatted(definition.name()));
          }
          return parser.apply(options, definition);
        });
  }
}
