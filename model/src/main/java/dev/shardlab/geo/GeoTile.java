package dev.shardlab.geo;

import dev.shardlab.engine.EngineException;
import org.apache.lucene.util.SloppyMath;

/** The tiles of web maps. As a long, one is its zoom, its column and its row, in that order. */
public final class GeoTile {
  public static final int MAX_ZOOM = 29;

  private static final long MASK = (1L << MAX_ZOOM) - 1;

  private GeoTile() {}

  /** The tile that holds a point from {@link GeoPoint#encode}. */
  public static long of(long point, int zoom) {
    long tiles = 1L << zoom;
    double sine = SloppyMath.cos(Math.PI / 2 - Math.toRadians(GeoPoint.decodeLat(point)));
    double east = (GeoPoint.decodeLon(point) + 180) / 360;
    double south = 0.5 - Math.log((1 + sine) / (1 - sine)) / (4 * Math.PI);
    return pack(zoom, clamp(east, tiles), clamp(south, tiles));
  }

  /** Reads "zoom/x/y". */
  public static long parse(String key) {
    if (key.matches("\\d{1,2}/\\d{1,9}/\\d{1,9}")) {
      String[] parts = key.split("/", -1);
      int zoom = Integer.parseInt(parts[0]);
      long column = Long.parseLong(parts[1]);
      long row = Long.parseLong(parts[2]);
      if (zoom <= MAX_ZOOM && Math.max(column, row) < 1L << zoom) {
        return pack(zoom, column, row);
      }
    }
    throw EngineException.illegalArgument(
        "Invalid geotile_grid hash string of %s. Must be three integers in a form \"zoom/x/y\"."
            .formatted(key));
  }

  public static String print(long tile) {
    return (tile >>> (2 * MAX_ZOOM)) + "/" + ((tile >>> MAX_ZOOM) & MASK) + "/" + (tile & MASK);
  }

  /** The area that a tile covers. */
  public static GeoBox cell(long tile) {
    double tiles = Math.scalb(1.0, (int) (tile >>> (2 * MAX_ZOOM)));
    long column = (tile >>> MAX_ZOOM) & MASK;
    long row = tile & MASK;
    return new GeoBox(
        latitude(row / tiles),
        column / tiles * 360 - 180,
        latitude((row + 1) / tiles),
        (column + 1) / tiles * 360 - 180);
  }

  private static double latitude(double south) {
    return Math.toDegrees(Math.atan(Math.sinh(Math.PI - 2 * Math.PI * south)));
  }

  private static long pack(long zoom, long column, long row) {
    return (zoom << (2 * MAX_ZOOM)) | (column << MAX_ZOOM) | row;
  }

  private static long clamp(double share, long tiles) {
    return Math.max(0, Math.min(tiles - 1, (long) Math.floor(share * (double) tiles)));
  }
}
