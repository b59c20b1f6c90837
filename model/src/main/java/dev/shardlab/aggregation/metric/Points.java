package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Json;
import dev.shardlab.query.ShardContext;
import java.util.Set;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** A source's geo points on one shard, a block at a time, in degrees. */
final class Points {
  private final Values values;
  private final @Nullable GeoPoint unroundedMissing;
  private double[] lats = {};
  private double[] lons = {};

  Points(ValuesSource source, ShardContext shard) {
    values = source.bind(shard, ValueType.GEO_POINT, Set.of(ValueType.GEO_POINT));
    JsonNode missing = source.missing();
    unroundedMissing =
        missing != null && shard.engine().has(MetricTraits.UNROUNDED_MISSING_POINT)
            ? GeoPoint.parse(missing)
            : null;
  }

  /** Fills {@link #lats} and {@link #lons}, and returns their rows as {@link Values#read} does. */
  RowBlock read(RowBlock block) {
    RowBlock rows = values.read(block);
    long[] points = values.longs();
    lats = ArrayUtil.grow(lats, rows.count());
    lons = ArrayUtil.grow(lons, rows.count());
    for (int i = 0; i < rows.count(); i++) {
      lats[i] = GeoPoint.decodeLat(points[i]);
      lons[i] = GeoPoint.decodeLon(points[i]);
    }
    if (unroundedMissing != null) {
      long rounded = unroundedMissing.encode();
      for (int i = 0; i < rows.count(); i++) {
        if (points[i] == rounded) {
          lats[i] = unroundedMissing.lat();
          lons[i] = unroundedMissing.lon();
        }
      }
    }
    return rows;
  }

  double[] lats() {
    return lats;
  }

  double[] lons() {
    return lons;
  }

  static ObjectNode json(double lat, double lon) {
    return Json.object().put("lat", lat).put("lon", lon);
  }
}
