package dev.shardlab.query.term;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.query.ShardContext;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The stored longs that lie within the bounds of a request, both ends included. */
record StoredRange(long from, long to) {
  private static final StoredRange EMPTY = new StoredRange(1, 0);
  private static final int LONGEST_NUMBER = 1000;
  private static final BigInteger UNSIGNED_SHIFT = BigInteger.ONE.shiftLeft(Long.SIZE - 1);

  /** {@code type} is a number, a date or a boolean: the field's, or that of its ranges' ends. */
  static StoredRange of(Bounds bounds, Field field, FieldType type, ShardContext context) {
    JsonNode from = bounds.from();
    JsonNode to = bounds.to();
    End end = new End(bounds, field, type, context);
    BigInteger least = BigInteger.valueOf(Long.MIN_VALUE);
    BigInteger greatest = BigInteger.valueOf(Long.MAX_VALUE);
    if (from != null) {
      least =
          least.max(bounds.includeFrom() ? end.ceiling(from) : end.floor(from).add(BigInteger.ONE));
    }
    if (to != null) {
      greatest =
          greatest.min(
              bounds.includeTo() ? end.floor(to) : end.ceiling(to).subtract(BigInteger.ONE));
    }
    return least.compareTo(greatest) > 0
        ? EMPTY
        : new StoredRange(least.longValue(), greatest.longValue());
  }

  /** Whether an integer type could hold the number. Any other type can. */
  static boolean fits(String number, FieldType type) {
    if (!(type instanceof Numeric numeric)) {
      return true;
    }
    double value = Double.parseDouble(number);
    return switch (numeric) {
      case BYTE, SHORT, INTEGER -> value >= Integer.MIN_VALUE && value <= Integer.MAX_VALUE;
      case LONG -> Math.abs(value) <= 0x1p63;
      default -> true;
    };
  }

  boolean isEmpty() {
    return from > to;
  }

  /** Places one end among the stored longs. A date such as "2020-01-01" spans many of them. */
  private record End(Bounds bounds, Field field, FieldType type, ShardContext context) {
    BigInteger ceiling(JsonNode value) {
      return stored(value, false);
    }

    BigInteger floor(JsonNode value) {
      return stored(value, true);
    }

    private BigInteger stored(JsonNode value, boolean floor) {
      String text = value.asText();
      if (type instanceof FieldType.Date) {
        return BigInteger.valueOf(dateFormat().parseLong(text, floor, context::nowMillis));
      }
      if (type instanceof FieldType.Bool) {
        return BigInteger.valueOf(
            new ValueFormat.Bool().parseLong(text, floor, context::nowMillis));
      }
      if (type instanceof Numeric numeric && !numeric.isWhole()) {
        return BigInteger.valueOf(real(text, numeric));
      }
      if (!fits(text, type)) {
        throw EngineException.illegalArgument(
            "Value [" + text + "] is out of range for the type [" + type + "]");
      }
      BigDecimal exact = decimal(text);
      if (type instanceof FieldType.ScaledFloat scaled) {
        exact = exact.multiply(BigDecimal.valueOf(scaled.factor()));
        if (context.engine().has(QueryTraits.ROUNDS_SCALED_BOUNDS)) {
          return BigInteger.valueOf(Math.round(exact.doubleValue()));
        }
      }
      BigInteger whole =
          exact.setScale(0, floor ? RoundingMode.FLOOR : RoundingMode.CEILING).toBigInteger();
      return type == Numeric.UNSIGNED_LONG ? whole.subtract(UNSIGNED_SHIFT) : whole;
    }

    private ValueFormat dateFormat() {
      boolean millis =
          (bounds.from() instanceof NumericNode || bounds.to() instanceof NumericNode)
              && bounds.format() == null
              && context.engine().has(QueryTraits.NUMBERS_ARE_EPOCH_MILLIS);
      return field
          .format(millis ? "epoch_millis" : bounds.format(), bounds.zone())
          .on(context.engine());
    }

    private static long real(String text, Numeric type) {
      double value = type == Numeric.DOUBLE ? Double.parseDouble(text) : Float.parseFloat(text);
      if (!Double.isFinite(value)) {
        throw EngineException.illegalArgument(
            "[" + type + "] supports only finite values, but got [" + value + "]");
      }
      return type == Numeric.DOUBLE
          ? Encoding.encodeDouble(value)
          : Encoding.encodeFloat((float) value);
    }

    /** Goes through a double where an exponent or a length would make exact arithmetic slow. */
    private static BigDecimal decimal(String text) {
      double rough = Double.parseDouble(text);
      boolean tame =
          Math.abs(rough) >= 1 && Math.abs(rough) < 1e30 && text.length() <= LONGEST_NUMBER;
      return tame ? new BigDecimal(text.strip()) : BigDecimal.valueOf(rough);
    }
  }
}
