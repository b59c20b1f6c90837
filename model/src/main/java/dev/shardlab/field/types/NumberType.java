package dev.shardlab.field.types;

import com.fasterxml.jackson.core.JsonToken;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.Sorting;
import dev.shardlab.field.ValueSink;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.settings.Setting;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A base for the numeric types. */
abstract class NumberType extends LongValuedType {
  /** Bounds the cost of exact arithmetic. No number of 64 bits needs more. */
  static final int MAX_TEXT_LENGTH = 1000;

  private boolean coerce;

  /** Accepts the common parameters, of which the engines drop {@code boost}. */
  NumberType(Parameters parameters, Encoding encoding) {
    super(parameters, ValueType.NUMBER, encoding);
    parameters.acceptCommon();
    if (parameters.accepts("boost")) {
      parameters.get("boost").discard();
    }
  }

  /** Accepts {@code coerce}, {@code ignore_malformed} and the parameters for metrics. */
  final void acceptNumberParameters() {
    parameters.acceptIgnoreMalformed();
    coerce = readCoerce(parameters);
    acceptSkipList();
    parameters.acceptMetric();
  }

  static boolean readCoerce(Parameters parameters) {
    boolean byDefault = parameters.index().settings().flag(Setting.COERCE);
    return parameters.get("coerce").updatable().explicit().flag(byDefault);
  }

  final boolean coerces() {
    return coerce;
  }

  /** With coercion, an empty string stands for null. */
  @Override
  public final void parse(FieldValue value, ValueSink into) {
    boolean empty = coerce && value.token() == JsonToken.VALUE_STRING && value.utf8().length == 0;
    FieldValue number = empty ? nullValue() : value;
    if (number != null) {
      store(number, into);
    }
  }

  void store(FieldValue value, ValueSink into) {
    into.add(encode(value));
  }

  @Override
  public Sorting sorting(FieldType stored, @Nullable String pattern) {
    return new Sorting(Sorting.KeyKind.DOUBLES, format(null, null));
  }

  @Override
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    ValueFormat plain = super.format(null, zone);
    return pattern == null ? plain : new ValueFormat.Decimal(pattern);
  }

  /** The text of a number, which may be quoted only with coercion. */
  final String text(FieldValue value) {
    if (!coerce && value.token() == JsonToken.VALUE_STRING) {
      throw EngineException.illegalArgument(
          "a number was passed as a string, and [coerce] is false");
    }
    return value.text();
  }

  /** Goes through a double where an exponent or a length would make exact arithmetic slow. */
  static BigDecimal decimal(String text) {
    double rough = Double.parseDouble(text);
    boolean modest =
        Math.abs(rough) >= 1 && Math.abs(rough) < 1e30 && text.length() <= MAX_TEXT_LENGTH;
    return modest ? new BigDecimal(text.strip()) : BigDecimal.valueOf(rough);
  }

  static BigInteger round(BigDecimal number, boolean floor) {
    return number.setScale(0, floor ? RoundingMode.FLOOR : RoundingMode.CEILING).toBigInteger();
  }

  final double requireFinite(double held, double given) {
    if (!Double.isFinite(held)) {
      throw EngineException.illegalArgument(
          "[" + name() + "] supports only finite values, but got [" + given + "]");
    }
    return held;
  }
}
