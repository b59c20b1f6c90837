package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Counts;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The mean latitude and longitude, which pays no heed to the date line. */
public record GeoCentroid(ValuesSource source) implements Aggregation<GeoCentroid.Mean> {
  /** The coordinates are NaN if the count is 0. */
  public record Mean(long count, double lat, double lon) {}

  static GeoCentroid parse(Options options, Definition definition) {
    return new GeoCentroid(MetricUtil.unformattedSource(options, definition));
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.GEO);
  }

  @Override
  public Collector<Mean> collector(ShardContext shard, int buckets) {
    return new CentroidCollector(new Points(source, shard));
  }

  @Override
  public Mean reduce(List<Mean> partials, Reduction reduction) {
    if (partials.size() == 1) {
      return partials.get(0);
    }
    long count = 0;
    double lat = 0;
    double lon = 0;
    for (Mean part : partials) {
      if (part.count() > 0) {
        count += part.count();
        lat += part.count() * part.lat();
        lon += part.count() * part.lon();
      }
    }
    return new Mean(count, lat / count, lon / count);
  }

  @Override
  public Result finish(Mean mean, Reduction reduction) {
    ObjectNode body = Json.object();
    if (mean.count() > 0) {
      body.set("location", Points.json(mean.lat(), mean.lon()));
    }
    long count = reduction.sampling().scaleUp(mean.count());
    Map<String, Double> values =
        MetricUtil.named(List.of("lat", "lon", "count"), mean.lat(), mean.lon(), (double) count);
    return new Result.Metric("geo_centroid", body.put("count", count), values);
  }

  private static final class CentroidCollector implements Collector<Mean> {
    private final Points points;
    private final Counts counts = new Counts();
    private final Sums lats = new Sums();
    private final Sums lons = new Sums();

    CentroidCollector(Points points) {
      this.points = points;
    }

    @Override
    public void collect(RowBlock block) {
      RowBlock rows = points.read(block);
      counts.add(rows);
      lats.addAll(rows, points.lats());
      lons.addAll(rows, points.lons());
    }

    @Override
    public List<Mean> partials(int[] buckets) {
      return MetricUtil.each(
          buckets,
          bucket -> {
            long count = counts.get(bucket);
            return new Mean(count, lats.get(bucket) / count, lons.get(bucket) / count);
          });
    }
  }
}
