package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.AggregationType;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Step;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.function.BiFunction;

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
          new AggregationType("filter", Filter.class, Filter::parse),
          handParsed("filters", Filters.class, Filters::parse),
          AggregationType.of("geo_distance", GeoDistance.class, GeoDistance::parse),
          AggregationType.of("geohash_grid", GeoGrid.class, GeoGrid::parse),
          AggregationType.of("geotile_grid", GeoGrid.class, GeoGrid::parse),
          handParsed("global", Global.class, Global::parse),
          AggregationType.of("histogram", Histogram.class, Histogram::parse),
          AggregationType.of("ip_range", IpRange.class, IpRange::parse),
          AggregationType.of("missing", Missing.class, Missing::parse),
          handParsed("nested", Nested.class, Nested::parse),
          AggregationType.of("range", Range.class, Range::parse),
          handParsed("reverse_nested", ReverseNested.class, ReverseNested::parse),
          AggregationType.of(
              "variable_width_histogram",
              VariableWidthHistogram.class,
              VariableWidthHistogram::parse));

  private BucketTypes() {}

  /** For those whose bad options the engines call a {@code parsing_exception}. */
  private static <S extends Step> AggregationType handParsed(
      String name, Class<S> step, BiFunction<Options, Definition, S> parser) {
    return new AggregationType(
        name,
        step,
        definition ->
            Options.read(
                name,
                Options.PARSING,
                definition.body(),
                options -> parser.apply(options, definition)));
  }
}
