package dev.shardlab.mapping;

import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.FieldType.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.lucene.sandbox.document.HalfFloatPoint;

/** Turns a document's numbers into the longs of a column, and refuses those that do not fit. */
public final class Numbers {
  /** No whole number of 64 bits needs more, and it bounds the cost of exact arithmetic. */
  private static final int LONGEST_TEXT = 1000;

  private Numbers() {}

  /** The nearest value that 16 bits can hold. */
  public static float toHalfFloat(float value) {
    return HalfFloatPoint.sortableShortToHalfFloat(HalfFloatPoint.halfFloatToSortableShort(value));
  }

  /** For a whole type. */
  public static long encodeWhole(Numeric type, long value) {
    boolean fits =
        switch (type) {
          case BYTE -> value == (byte) value;
          case SHORT -> value == (short) value;
          case INTEGER -> value == (int) value;
          case UNSIGNED_LONG -> value >= 0;
          default -> true;
        };
    if (!fits) {
      throw outOfRange(type, value);
    }
    return type == Numeric.UNSIGNED_LONG ? value ^ Long.MIN_VALUE : value;
  }

  /** For a floating type. */
  public static long encodeFloating(Numeric type, double value) {
    double held =
        type == Numeric.DOUBLE
            ? value
            : type == Numeric.FLOAT ? (float) value : toHalfFloat((float) value);
    if (!Double.isFinite(held)) {
      throw EngineException.illegalArgument(
          "[" + type + "] supports only finite values, but got [" + value + "]");
    }
    return type == Numeric.DOUBLE
        ? Encoding.encodeDouble(held)
        : Encoding.encodeFloat((float) held);
  }

  public static long encodeScaled(FieldType.ScaledFloat type, double value) {
    if (!Double.isFinite(value)) {
      throw EngineException.illegalArgument(
          "[scaled_float] only supports finite values, but got [" + value + "]");
    }
    return Math.round(value * type.factor());
  }

  /** For any type. A whole type cuts a fraction off if it may {@code coerce}. */
  public static long encode(Numeric type, String text, boolean coerce) {
    double rough = parseDouble(text);
    if (!type.isWhole()) {
      return encodeFloating(type, type == Numeric.DOUBLE ? rough : Float.parseFloat(text));
    }
    if (Double.isNaN(rough) && !isWide(type)) {
      return 0; // As the engines' cast has it.
    }
    if (!(Math.abs(rough) <= 0x1p64) || text.length() > LONGEST_TEXT) {
      throw outOfRange(type, text);
    }
    BigInteger whole = Math.abs(rough) < 1 ? BigInteger.ZERO : exact(type, text, rough);
    if (!coerce && rough != whole.doubleValue()) {
      throw EngineException.illegalArgument("Value [" + text + "] has a decimal part");
    }
    if (type == Numeric.UNSIGNED_LONG && whole.signum() > 0 && whole.bitLength() == Long.SIZE) {
      return whole.longValue() ^ Long.MIN_VALUE;
    }
    if (whole.bitLength() >= Long.SIZE) {
      throw outOfRange(type, text);
    }
    return encodeWhole(type, whole.longValue());
  }

  public static double parseDouble(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw EngineException.notANumber(text);
    }
  }

  /** The engines read a long's digits exactly, and narrower types through a double. */
  private static BigInteger exact(Numeric type, String text, double rough) {
    try {
      return (isWide(type) ? new BigDecimal(text) : BigDecimal.valueOf(rough)).toBigInteger();
    } catch (NumberFormatException e) {
      throw EngineException.notANumber(text);
    }
  }

  private static boolean isWide(Numeric type) {
    return type == Numeric.LONG || type == Numeric.UNSIGNED_LONG;
  }

  private static EngineException outOfRange(Numeric type, Object value) {
    return EngineException.illegalArgument(
        "Value [" + value + "] is out of range for type [" + type + "]");
  }
}
