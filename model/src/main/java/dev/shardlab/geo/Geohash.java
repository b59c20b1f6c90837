package dev.shardlab.geo;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.BitUtil;

/** Geohashes. As a long, one is its five bits a letter, then its length in four bits. */
public final class Geohash {
  public static final int MAX_PRECISION = 12;

  private static final String LETTERS = "0123456789bcdefghjkmnpqrstuvwxyz";
  private static final double EQUATOR_METERS = 2 * Math.PI * 6_378_137;
  private static final double POLE_TO_POLE_METERS = Math.PI * 6_356_752.314245;

  private Geohash() {}

  /** The cell that holds a point from {@link GeoPoint#encode}. */
  public static long of(long point, int precision) {
    int lat = (int) (point >> 32) ^ Integer.MIN_VALUE;
    int lon = (int) point ^ Integer.MIN_VALUE;
    return BitUtil.interleave(lat, lon) >>> (64 - 5 * precision) << 4 | precision;
  }

  /** The length that the engines choose for cells of about this size. It may be too long. */
  public static int precisionFor(double meters) {
    double cellsAround =
        Math.ceil(EQUATOR_METERS / meters * (1 + POLE_TO_POLE_METERS / EQUATOR_METERS));
    int bits = (int) Math.ceil(Math.log(Math.min(cellsAround, Long.MAX_VALUE)) / Math.log(2));
    return Math.max(1, 2 * (bits / 5) + (bits % 5 + 2) / 3);
  }

  /** Across a cell of this length at the equator. */
  public static double diagonalMeters(int precision) {
    int bits = 5 * precision;
    return Math.hypot(
        Math.scalb(EQUATOR_METERS, -((bits + 1) / 2)),
        Math.scalb(POLE_TO_POLE_METERS, -(bits / 2)));
  }

  /** A cell and those around it. */
  public static List<Long> withNeighbours(long hash) {
    GeoBox cell = cell(hash);
    List<Long> cells = new ArrayList<>();
    for (int north = -1; north <= 1; north++) {
      double lat = cell.bottom() + (north + 0.5) * (cell.top() - cell.bottom());
      for (int east = -1; east <= 1 && Math.abs(lat) < 90; east++) {
        double lon = cell.left() + (east + 0.5) * (cell.right() - cell.left());
        cells.add(of(new GeoPoint(lat, Math.IEEEremainder(lon, 360)).encode(), (int) (hash & 15)));
      }
    }
    return cells;
  }

  public static String print(long hash) {
    char[] letters = new char[(int) (hash & 15)];
    long bits = hash >>> 4;
    for (int at = letters.length - 1; at >= 0; at--, bits >>>= 5) {
      letters[at] = LETTERS.charAt((int) (bits & 31));
    }
    return new String(letters);
  }

  /** The area that a geohash names. Letters past the twelfth are ignored, as in the engines. */
  public static GeoBox cell(String hash) {
    if (hash.isEmpty()) {
      throw PointParser.refusal("empty geohash");
    }
    int precision = Math.min(hash.length(), MAX_PRECISION);
    long bits = 0;
    for (int at = 0; at < precision; at++) {
      int letter = LETTERS.indexOf(hash.charAt(at));
      if (letter < 0) {
        throw PointParser.refusal(
            "unsupported symbol [" + hash.charAt(at) + "] in geohash [" + hash + "]");
      }
      bits = bits << 5 | letter;
    }
    return cell(bits << 4 | precision);
  }

  public static GeoBox cell(long hash) {
    int width = 5 * (int) (hash & 15);
    long bits = hash >>> 4 << (64 - width);
    double bottom = (double) BitUtil.deinterleave(bits) * 0x1p-32 * 180 - 90;
    double left = (double) BitUtil.deinterleave(bits >>> 1) * 0x1p-32 * 360 - 180;
    double top = bottom + Math.scalb(180.0, -(width / 2));
    return new GeoBox(top, left, bottom, left + Math.scalb(360.0, -((width + 1) / 2)));
  }
}
