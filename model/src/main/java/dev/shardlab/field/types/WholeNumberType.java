package dev.shardlab.field.types;

import com.fasterxml.jackson.core.JsonToken;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.Sorting;
import dev.shardlab.field.ValueSink;
import dev.shardlab.format.ValueFormat;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code byte}, {@code short}, {@code integer} and {@code long}. */
class WholeNumberType extends NumberType {
  private static final Map<String, Integer> BITS =
      Map.of("byte", Byte.SIZE, "short", Short.SIZE, "integer", Integer.SIZE);

  private final int bits;

  WholeNumberType(Parameters parameters) {
    this(parameters, BITS.getOrDefault(parameters.typeName(), Long.SIZE), Encoding.LONG);
    acceptNumberParameters();
    parameters.acceptDimension();
  }

  /** For a subclass. Accepts only the common parameters and {@code null_value}. */
  WholeNumberType(Parameters parameters, int bits, Encoding encoding) {
    super(parameters, encoding);
    this.bits = bits;
    parameters.acceptNullValue(value -> format(null, null).toJson(encodeText(value.text(), false)));
    allow(Capability.COLLAPSE, Capability.MIN_MAX_SORT, Capability.KNOWN_CARDINALITY);
  }

  @Override
  long encode(FieldValue value) {
    if (value.isLong()) {
      return encodeWhole(value.longValue());
    }
    // The engines read an unquoted decimal through a double.
    boolean decimal = value.token() == JsonToken.VALUE_NUMBER_FLOAT && name().equals("long");
    return encodeText(decimal ? Double.toString(value.doubleValue()) : text(value), coerces());
  }

  @Override
  void store(FieldValue value, ValueSink into) {
    into.add(encode(value));
    if (coerces() && value.token() != JsonToken.VALUE_NUMBER_INT) {
      into.cutOff(ValueFormat.number(value.text()) % 1);
    }
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    boolean impossible = engineHas(QueryTraits.LENIENT_NUMBER_TERMS) && !fitsQuery(value);
    return impossible ? Match.NONE : super.termQuery(value, context);
  }

  @Override
  BigInteger nearest(String end, boolean floor, Bounds bounds, Match.Context context) {
    if (!fitsQuery(end)) {
      throw outOfRange(end);
    }
    return round(decimal(end), floor);
  }

  @Override
  public double bucketEnd(double end) {
    return engineHas(BucketTraits.RANGE_ENDS_MUST_FIT_FIELD)
        ? (double) encodeText(Double.toString(end), false)
        : end;
  }

  @Override
  public Sorting sorting(FieldType stored, @Nullable String pattern) {
    ValueFormat format = format(null, null);
    return bits <= Integer.SIZE && engineHas(HitsTraits.INTEGERS_SORT_IN_32_BITS)
        ? Sorting.integers(format)
        : new Sorting(Sorting.KeyKind.LONGS, format);
  }

  /** Refuses a number that does not fit. */
  long encodeWhole(long number) {
    int unused = Long.SIZE - bits;
    if (((number << unused) >> unused) != number) {
      throw outOfRange(number);
    }
    return number;
  }

  long encodeWhole(BigInteger number) {
    if (number.bitLength() >= Long.SIZE) {
      throw outOfRange(number);
    }
    return encodeWhole(number.longValue());
  }

  /** In a query, the engines treat a byte and a short as an integer. */
  boolean fitsQuery(String text) {
    double number = Double.parseDouble(text);
    return bits == Long.SIZE
        ? Math.abs(number) <= 0x1p63
        : number >= Integer.MIN_VALUE && number <= Integer.MAX_VALUE;
  }

  final EngineException outOfRange(Object value) {
    return EngineException.illegalArgument(
        "Value [" + value + "] is out of range for type [" + name() + "]");
  }

  /** The engines read a long's digits exactly, and narrower types through a double. */
  private long encodeText(String text, boolean cutsFraction) {
    double rough = ValueFormat.number(text);
    if (Double.isNaN(rough) && bits < Long.SIZE) {
      return 0; // As the engines' cast does.
    }
    if (!(Math.abs(rough) <= 0x1p64) || text.length() > MAX_TEXT_LENGTH) {
      throw outOfRange(text);
    }
    BigInteger whole;
    try {
      boolean exact = bits == Long.SIZE && Math.abs(rough) >= 1;
      whole = (exact ? new BigDecimal(text) : BigDecimal.valueOf(rough)).toBigInteger();
    } catch (NumberFormatException e) {
      throw EngineException.notANumber(text);
    }
    if (!cutsFraction && rough != whole.doubleValue()) {
      throw EngineException.illegalArgument("Value [" + text + "] has a decimal part");
    }
    return encodeWhole(whole);
  }
}
