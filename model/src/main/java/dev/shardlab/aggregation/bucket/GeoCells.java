package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.values.OptionValues;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.Engine;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.GeoBox;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.geo.GeoTile;
import dev.shardlab.geo.Geohash;
import dev.shardlab.json.Options;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A grid over the earth, perhaps only over a box. A cell is a long. */
public record GeoCells(Kind kind, int precision, @Nullable GeoBox bounds, boolean keepsWholeCells) {
  /** The two ways to cut the earth, named as their aggregations are. */
  public enum Kind {
    GEOHASH_GRID,
    GEOTILE_GRID
  }

  static GeoCells parse(Kind kind, Options options, Engine engine) {
    return new GeoCells(
        kind,
        kind == Kind.GEOHASH_GRID ? hashLength(options) : zoom(options),
        options.object("bounds", GeoBox::parse),
        engine.has(BucketTraits.GRID_BOUNDS_KEEP_CELLS));
  }

  long cell(long point) {
    return kind == Kind.GEOHASH_GRID ? Geohash.of(point, precision) : GeoTile.of(point, precision);
  }

  boolean keeps(long point) {
    if (bounds == null || bounds.contains(GeoPoint.decodeLat(point), GeoPoint.decodeLon(point))) {
      return true;
    }
    return keepsWholeCells
        && bounds.overlaps(
            kind == Kind.GEOHASH_GRID ? Geohash.cell(cell(point)) : GeoTile.cell(cell(point)));
  }

  String print(long cell) {
    return kind == Kind.GEOHASH_GRID ? Geohash.print(cell) : GeoTile.print(cell);
  }

  private static int hashLength(Options options) {
    String precision = options.string("precision", "5");
    int length =
        precision.matches(".*\\d")
            ? options.integer("precision", 5)
            : Geohash.precisionFor(
                Objects.requireNonNull(
                    OptionValues.parsed(options, "precision", DistanceUnit.METERS::parseToMeters)));
    if (length < 1 || length > Geohash.MAX_PRECISION) {
      throw options.invalid("precision", "a length between 1 and 12, or a distance that gives one");
    }
    return length;
  }

  private static int zoom(Options options) {
    int zoom = options.integer("precision", 7);
    if (zoom < 0 || zoom > GeoTile.MAX_ZOOM) {
      throw options.invalid("precision", "a zoom between 0 and 29");
    }
    return zoom;
  }
}
