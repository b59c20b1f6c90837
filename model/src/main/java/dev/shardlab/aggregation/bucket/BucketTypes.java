package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.AggregationType;
import java.util.List;

/** The registry of this family: one line for each aggregation. */
public final class BucketTypes {
  public static final List<AggregationType> ALL =
      List.of(
          AggregationType.of("adjacency_matrix", AdjacencyMatrix.class, AdjacencyMatrix::parse),
          AggregationType.of(
              "auto_date_histogram", AutoDateHistogram.class, AutoDateHistogram::parse),
          AggregationType.of("composite", Composite.class, Composite::parse),
          AggregationType.of("date_histogram", DateHistogram.class, DateHistogram::parse),
          AggregationType.of("date_range", Range.class, Range::parse),
          AggregationType.of("diversified_sampler", Sampler.class, Sampler::parseDiversified),
          new AggregationType("filter", Filter.class, Filter::parse),
          AggregationType.older("filters", Filters.class, Filters::parse),
          AggregationType.of("geo_distance", GeoDistance.class, GeoDistance::parse),
          AggregationType.of("geohash_grid", GeoGrid.class, GeoGrid::parse),
          AggregationType.of("geotile_grid", GeoGrid.class, GeoGrid::parse),
          AggregationType.older("global", Global.class, Global::parse),
          AggregationType.of("histogram", Histogram.class, Histogram::parse),
          AggregationType.of("ip_range", IpRange.class, IpRange::parse),
          AggregationType.of("missing", Missing.class, Missing::parse),
          AggregationType.older("nested", Nested.class, Nested::parse),
          AggregationType.of("random_sampler", RandomSampler.class, RandomSampler::parse),
          AggregationType.of("range", Range.class, Range::parse),
          AggregationType.older("reverse_nested", ReverseNested.class, ReverseNested::parse),
          AggregationType.older("sampler", Sampler.class, Sampler::parse),
          AggregationType.of(
              "variable_width_histogram",
              VariableWidthHistogram.class,
              VariableWidthHistogram::parse));

  private BucketTypes() {}
}
