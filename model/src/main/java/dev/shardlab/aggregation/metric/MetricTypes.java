package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationType;
import java.util.List;

/** The registry of this family: one line for each aggregation. */
public final class MetricTypes {
  public static final List<AggregationType> ALL =
      List.of(
          AggregationType.of("min", SingleStat.class, SingleStat::parse),
          AggregationType.of("max", SingleStat.class, SingleStat::parse),
          AggregationType.of("sum", SingleStat.class, SingleStat::parse),
          AggregationType.of("avg", SingleStat.class, SingleStat::parse),
          AggregationType.of("value_count", SingleStat.class, SingleStat::parse),
          AggregationType.of("stats", Stats.class, Stats::parse),
          AggregationType.of("extended_stats", ExtendedStats.class, ExtendedStats::parse),
          AggregationType.of("weighted_avg", WeightedAvg.class, WeightedAvg::parse),
          AggregationType.of("cardinality", Cardinality.class, Cardinality::parse),
          AggregationType.of("percentiles", Percentiles.class, Percentiles::parse),
          AggregationType.of("percentile_ranks", Percentiles.class, Percentiles::parseRanks),
          AggregationType.of(
              "median_absolute_deviation",
              MedianAbsoluteDeviation.class,
              MedianAbsoluteDeviation::parse),
          AggregationType.of("boxplot", Boxplot.class, Boxplot::parse),
          AggregationType.of("rate", RateAggregation.class, RateAggregation::parse),
          AggregationType.of("string_stats", StringStats.class, StringStats::parse),
          AggregationType.of("matrix_stats", MatrixStats.class, MatrixStats::parse),
          AggregationType.of("geo_bounds", GeoBounds.class, GeoBounds::parse),
          AggregationType.of("geo_centroid", GeoCentroid.class, GeoCentroid::parse));

  private MetricTypes() {}
}
