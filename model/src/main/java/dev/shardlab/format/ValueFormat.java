package dev.shardlab.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.DateTraits;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.time.DateFormat;
import dev.shardlab.time.DateMath;
import dev.shardlab.time.Instants;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParseException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.apache.lucene.util.BytesRef;

/** Turns a field's stored values into text and back. Each kind refuses what it has no form for. */
public sealed interface ValueFormat {
  default String format(long value) {
    throw cannot("show a whole number");
  }

  default String format(double value) {
    return format((long) value);
  }

  default String format(BytesRef value) {
    throw cannot("show a string");
  }

  /** {@code roundUp} and {@code nowMillis} serve date math and fractions. */
  default long parseLong(String text, boolean roundUp, LongSupplier nowMillis) {
    throw cannot("read [" + text + "] as a number");
  }

  default double parseDouble(String text, boolean roundUp, LongSupplier nowMillis) {
    return (double) parseLong(text, roundUp, nowMillis);
  }

  default BytesRef parseBytes(String text) {
    throw cannot("read [" + text + "] as a string");
  }

  /** This format as an engine has it: they count the weeks of a date pattern differently. */
  default ValueFormat on(Engine engine) {
    return this;
  }

  /** This format as an engine's aggregations have it. They see every date in milliseconds. */
  default ValueFormat forAggregations(Engine engine) {
    return this;
  }

  /** Whether an answer leaves out {@code key_as_string} and {@code value_as_string}. */
  default boolean isRaw() {
    return this instanceof Raw;
  }

  /** A stored long as a response shows it. */
  default JsonNode toJson(long value) {
    return typed(format(value));
  }

  default JsonNode toJson(double value) {
    return isRaw() ? DoubleNode.valueOf(value) : typed(format(value));
  }

  /** What {@code format} returned, as JSON: a string, except for a boolean. */
  default JsonNode typed(String formatted) {
    return TextNode.valueOf(formatted);
  }

  /** The format of the same stored longs as bare numbers. */
  default ValueFormat plain() {
    return new Raw();
  }

  /** Reads a number, and refuses other text as the engines do. */
  static double number(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw EngineException.notANumber(text);
    }
  }

  private EngineException cannot(String what) {
    String name = getClass().getSimpleName().toLowerCase(Locale.ROOT);
    return EngineException.illegalArgument("the [" + name + "] format cannot " + what);
  }

  /** Numbers and strings as they are. */
  record Raw() implements ValueFormat {
    @Override
    public String format(long value) {
      return Long.toString(value);
    }

    @Override
    public String format(double value) {
      return Double.toString(value);
    }

    @Override
    public String format(BytesRef value) {
      return new String(value.bytes, value.offset, value.length, StandardCharsets.UTF_8);
    }

    @Override
    public long parseLong(String text, boolean roundUp, LongSupplier nowMillis) {
      try {
        return Long.parseLong(text);
      } catch (NumberFormatException e) {
        double value = parseDouble(text, roundUp, nowMillis);
        return Math.round(roundUp ? Math.ceil(value) : Math.floor(value));
      }
    }

    @Override
    public double parseDouble(String text, boolean roundUp, LongSupplier nowMillis) {
      return number(text);
    }

    @Override
    public BytesRef parseBytes(String text) {
      return new BytesRef(text);
    }

    @Override
    public JsonNode toJson(long value) {
      return LongNode.valueOf(value);
    }
  }

  /** 0 and 1 as false and true. */
  record Bool() implements ValueFormat {
    @Override
    public String format(long value) {
      return Boolean.toString(value != 0);
    }

    @Override
    public String format(double value) {
      return Boolean.toString(value != 0);
    }

    @Override
    public JsonNode typed(String formatted) {
      return BooleanNode.valueOf(Boolean.parseBoolean(formatted));
    }

    @Override
    public long parseLong(String text, boolean roundUp, LongSupplier nowMillis) {
      return switch (text) {
        case "false" -> 0;
        case "true" -> 1;
        default ->
            throw EngineException.illegalArgument(
                "Cannot parse boolean [" + text + "], expected either [true] or [false]");
      };
    }
  }

  /** The bytes of {@link IpAddresses}. */
  record Ip() implements ValueFormat {
    @Override
    public String format(BytesRef value) {
      return IpAddresses.format(value);
    }

    @Override
    public BytesRef parseBytes(String text) {
      return IpAddresses.parse(text);
    }
  }

  /** Bytes in Base64. */
  record Binary() implements ValueFormat {
    @Override
    public String format(BytesRef value) {
      return Base64.getEncoder()
          .encodeToString(
              Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length));
    }

    @Override
    public BytesRef parseBytes(String text) {
      try {
        return new BytesRef(Base64.getDecoder().decode(text));
      } catch (IllegalArgumentException e) {
        throw EngineException.illegalArgument("[" + text + "] is not Base64");
      }
    }
  }

  /** An encoded {@link GeoPoint} as "lat, lon". */
  record Geo() implements ValueFormat {
    @Override
    public String format(long value) {
      return GeoPoint.decode(value).toString();
    }
  }

  /** Milliseconds since 1970, or nanoseconds if {@code nanos}. */
  record Date(String pattern, ZoneId zone, boolean nanos, String locale, boolean localEpochs)
      implements ValueFormat {
    public static final Date DEFAULT = new Date(DateFormat.DEFAULT_PATTERN, ZoneOffset.UTC, false);

    /** Refuses a bad pattern now, not when the first value is shown. */
    public Date {
      pattern = DateFormat.of(pattern, locale).pattern();
    }

    public Date(String pattern, ZoneId zone, boolean nanos) {
      this(pattern, zone, nanos, DateFormat.DEFAULT_LOCALE, true);
    }

    @Override
    public Date forAggregations(Engine engine) {
      boolean local = engine.has(DateTraits.LOCAL_EPOCHS_IN_AGGREGATIONS);
      return new Date(pattern, zone, false, on(engine).locale, local);
    }

    @Override
    public Date on(Engine engine) {
      boolean chosen = !locale.equals(DateFormat.DEFAULT_LOCALE);
      return chosen ? this : new Date(pattern, zone, nanos, DateFormat.defaultLocale(engine), true);
    }

    @Override
    public String format(long value) {
      DateFormat format = DateFormat.of(pattern, locale);
      return nanos ? format.print(Instants.ofNanos(value), zone) : format.printMillis(value, zone);
    }

    @Override
    public long parseLong(String text, boolean roundUp, LongSupplier nowMillis) {
      Instant instant =
          DateMath.parse(
              text, DateFormat.of(pattern, locale, localEpochs), nowMillis, roundUp, zone);
      return nanos ? Instants.toNanosClamped(instant) : Instants.toMillis(instant);
    }
  }

  /** Numbers in a pattern of {@link DecimalFormat}. */
  record Decimal(String pattern) implements ValueFormat {
    /** Refuses a bad pattern now, not when the first value is shown. */
    public Decimal {
      compile(pattern);
    }

    @Override
    public String format(long value) {
      return compile(pattern).format(value);
    }

    @Override
    public String format(double value) {
      return compile(pattern).format(value);
    }

    @Override
    public long parseLong(String text, boolean roundUp, LongSupplier nowMillis) {
      return new Raw().parseLong(parse(text).toString(), roundUp, nowMillis);
    }

    @Override
    public double parseDouble(String text, boolean roundUp, LongSupplier nowMillis) {
      return parse(text).doubleValue();
    }

    private Number parse(String text) {
      try {
        return compile(pattern).parse(text);
      } catch (ParseException e) {
        throw EngineException.illegalArgument(
            "Cannot parse the value [" + text + "] using the pattern [" + pattern + "]");
      }
    }

    private static DecimalFormat compile(String pattern) {
      try {
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
      } catch (IllegalArgumentException e) {
        throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
      }
    }
  }

  /** Unsigned longs, stored with the top bit flipped so that they sort as signed ones. */
  record UnsignedLong() implements ValueFormat {
    private static final int MAX_NUMBER_LENGTH = 100;

    /** The number that a stored long stands for. */
    public static BigInteger toBigInteger(long stored) {
      return new BigInteger(Long.toUnsignedString(stored ^ Long.MIN_VALUE));
    }

    @Override
    public String format(long value) {
      return Long.toUnsignedString(value ^ Long.MIN_VALUE);
    }

    /** A double is the number itself, not a stored long. */
    @Override
    public String format(double value) {
      return Double.toString(value);
    }

    @Override
    public long parseLong(String text, boolean roundUp, LongSupplier nowMillis) {
      double rough = parseDouble(text, roundUp, nowMillis);
      try {
        if (rough >= 0 && rough <= 0x1p64 && text.length() <= MAX_NUMBER_LENGTH) {
          BigInteger value = rough < 1 ? BigInteger.ZERO : new BigDecimal(text).toBigInteger();
          return Long.parseUnsignedLong(value.toString()) ^ Long.MIN_VALUE;
        }
      } catch (NumberFormatException e) {
        throw outOfRange(text);
      }
      throw outOfRange(text);
    }

    @Override
    public double parseDouble(String text, boolean roundUp, LongSupplier nowMillis) {
      return number(text);
    }

    @Override
    public JsonNode toJson(long value) {
      return BigIntegerNode.valueOf(toBigInteger(value));
    }

    @Override
    public ValueFormat plain() {
      return this;
    }

    @Override
    public boolean isRaw() {
      return true;
    }

    private static EngineException outOfRange(String text) {
      return EngineException.illegalArgument(
          "Value [" + text + "] is out of range for an unsigned long");
    }
  }
}
