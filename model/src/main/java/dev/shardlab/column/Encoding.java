package dev.shardlab.column;

import java.util.concurrent.TimeUnit;
import org.apache.lucene.util.NumericUtils;

/** What the longs of a column mean. Every encoding of a number sorts as the numbers do. */
public record Encoding(Kind kind, double scale) {
  public enum Kind {
    /** The value itself: integers, dates in milliseconds, booleans as 0 and 1. */
    LONG,
    /** An unsigned value with its top bit flipped. */
    UNSIGNED_LONG,
    /** Nanoseconds since the epoch. */
    NANOS,
    FLOAT,
    DOUBLE,
    /** The value times {@code scale}, rounded. */
    SCALED,
    /** An ordinal into the column's dictionary. */
    BYTES,
    GEO_POINT,
    /** An ordinal into a dictionary of encoded ranges. */
    RANGE
  }

  public static final Encoding LONG = new Encoding(Kind.LONG, 1);
  public static final Encoding UNSIGNED_LONG = new Encoding(Kind.UNSIGNED_LONG, 1);
  public static final Encoding NANOS = new Encoding(Kind.NANOS, 1);
  public static final Encoding FLOAT = new Encoding(Kind.FLOAT, 1);
  public static final Encoding DOUBLE = new Encoding(Kind.DOUBLE, 1);
  public static final Encoding BYTES = new Encoding(Kind.BYTES, 1);
  public static final Encoding GEO_POINT = new Encoding(Kind.GEO_POINT, 1);
  public static final Encoding RANGE = new Encoding(Kind.RANGE, 1);

  public static Encoding scaled(double factor) {
    return new Encoding(Kind.SCALED, factor);
  }

  public static long encodeFloat(float value) {
    return NumericUtils.floatToSortableInt(value);
  }

  public static long encodeDouble(double value) {
    return NumericUtils.doubleToSortableLong(value);
  }

  public boolean isNumber() {
    return !hasDictionary() && kind != Kind.GEO_POINT;
  }

  public boolean isFloatingPoint() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE || kind == Kind.SCALED;
  }

  public boolean hasDictionary() {
    return kind == Kind.BYTES || kind == Kind.RANGE;
  }

  /** The number that a stored long stands for. That of a date is in milliseconds. */
  public double toDouble(long stored) {
    return switch (kind) {
      case FLOAT -> NumericUtils.sortableIntToFloat((int) stored);
      case DOUBLE -> NumericUtils.sortableLongToDouble(stored);
      case SCALED ->
          stored * (1 / scale); // The engines multiply, which can differ in the last bit.
      case UNSIGNED_LONG -> unsignedToDouble(stored ^ Long.MIN_VALUE);
      case NANOS -> (double) TimeUnit.NANOSECONDS.toMillis(stored);
      default -> (double) stored;
    };
  }

  /** Decodes a block, choosing the encoding once for the common kinds. */
  public void toDoubles(long[] stored, int count, double[] into) {
    switch (kind) {
      case LONG -> {
        for (int i = 0; i < count; i++) {
          into[i] = (double) stored[i];
        }
      }
      case FLOAT -> {
        for (int i = 0; i < count; i++) {
          into[i] = NumericUtils.sortableIntToFloat((int) stored[i]);
        }
      }
      case DOUBLE -> {
        for (int i = 0; i < count; i++) {
          into[i] = NumericUtils.sortableLongToDouble(stored[i]);
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          into[i] = toDouble(stored[i]);
        }
      }
    }
  }

  /** Halves a large value to fit a signed long, keeping the last bit so that it rounds right. */
  private static double unsignedToDouble(long bits) {
    return bits >= 0 ? (double) bits : 2.0 * ((bits >>> 1) | (bits & 1));
  }
}
