package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.column.Encoding;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The smallest box around the points. With {@code wrapLongitude} it may cross the date line. */
public record GeoBounds(ValuesSource source, boolean wrapLongitude)
    implements Aggregation<GeoBounds.Extent> {
  /** Degrees from {@code min} to {@code max}, or none if {@code min} is the greater. */
  public record Span(double min, double max) {
    boolean isEmpty() {
      return min > max;
    }

    Span union(Span other) {
      return new Span(Math.min(min, other.min), Math.max(max, other.max));
    }
  }

  /** The latitudes, and the longitudes of each hemisphere apart. */
  public record Extent(Span lats, Span western, Span eastern) {
    Extent union(Extent other) {
      return new Extent(
          lats.union(other.lats), western.union(other.western), eastern.union(other.eastern));
    }

    boolean isNarrowerAcrossDateLine() {
      return !western.isEmpty()
          && !eastern.isEmpty()
          && (180 - eastern.min) + (180 + western.max) < eastern.max - western.min;
    }
  }

  static GeoBounds parse(Options options, Definition definition) {
    MetricUtil.refuse(options, "script");
    boolean wrapLongitude = options.flag("wrap_longitude", true);
    return new GeoBounds(MetricUtil.unformattedSource(options, definition), wrapLongitude);
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.GEO);
  }

  @Override
  public Collector<Extent> collector(ShardContext shard, int buckets) {
    return new BoundsCollector(new Points(source, shard));
  }

  @Override
  public Extent reduce(List<Extent> partials, Reduction reduction) {
    return partials.stream().reduce(Extent::union).orElseThrow();
  }

  @Override
  public Result finish(Extent extent, Reduction reduction) {
    Span lons = extent.western().union(extent.eastern());
    boolean wraps = wrapLongitude && extent.isNarrowerAcrossDateLine();
    double left = wraps ? extent.eastern().min() : lons.min();
    double right = wraps ? extent.western().max() : lons.max();
    ObjectNode body = Json.object();
    if (!lons.isEmpty()) {
      ObjectNode bounds = body.putObject("bounds");
      bounds.set("top_left", Points.json(extent.lats().max(), left));
      bounds.set("bottom_right", Points.json(extent.lats().min(), right));
    }
    Map<String, Double> values =
        MetricUtil.named(
            List.of("top", "left", "bottom", "right"),
            extent.lats().max(),
            left,
            extent.lats().min(),
            right);
    return new Result.Metric("geo_bounds", body, values);
  }

  private static final class BoundsCollector implements Collector<Extent> {
    private final Points points;
    private final Extremes lats = new Extremes(Encoding.DOUBLE::toDouble);

    /** Each bucket has two here: its eastern longitudes, and then its western ones. */
    private final Extremes lons = new Extremes(Encoding.DOUBLE::toDouble);

    BoundsCollector(Points points) {
      this.points = points;
    }

    @Override
    public void collect(RowBlock block) {
      RowBlock rows = points.read(block);
      lats.reserve(rows.bucketLimit());
      lons.reserve(2 * rows.bucketLimit());
      int[] buckets = rows.buckets();
      for (int i = 0; i < rows.count(); i++) {
        long lon = Encoding.encodeDouble(points.lons()[i]);
        int isWestern = (int) ((lon + 1) >>> 63); // No branch to mispredict. Minus zero is -1.
        lats.add(buckets[i], Encoding.encodeDouble(points.lats()[i]));
        lons.add(2 * buckets[i] + isWestern, lon);
      }
    }

    @Override
    public List<Extent> partials(int[] buckets) {
      return MetricUtil.each(
          buckets,
          bucket ->
              new Extent(span(lats, bucket), span(lons, 2 * bucket + 1), span(lons, 2 * bucket)));
    }

    private static Span span(Extremes extremes, int bucket) {
      return new Span(extremes.min(bucket), extremes.max(bucket));
    }
  }
}
