package dev.shardlab.field.types;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.Sorting;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.time.DateFormat;
import dev.shardlab.time.DateMath;
import dev.shardlab.time.Durations;
import dev.shardlab.time.Instants;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import org.apache.lucene.util.CharsRef;
import org.jspecify.annotations.Nullable;

/** {@code date} and {@code date_nanos}: milliseconds or nanoseconds since the epoch. */
final class DateType extends LongValuedType {
  private final boolean nanos;
  private final String locale;
  private final DateFormat parser;
  private final String shownPattern;

  private DateType(Parameters parameters, boolean nanos) {
    super(parameters, ValueType.DATE, nanos ? Encoding.NANOS : Encoding.LONG);
    this.nanos = nanos;
    parameters.acceptCommon();
    boolean showsNanos = nanos && engineHas(MappingTraits.NANOS_FORMAT_BY_DEFAULT);
    String pattern =
        readPattern(
            parameters.get("format"),
            showsNanos ? DateFormat.DEFAULT_NANOS_PATTERN : DateFormat.DEFAULT_PATTERN);
    String printed =
        engineHas(MappingTraits.PRINT_FORMATS)
            ? readPattern(parameters.get("print_format"), "")
            : "";
    String tag = parameters.get("locale").explicit().string("").replace('_', '-');
    locale =
        tag.isEmpty() || tag.equals("ROOT")
            ? DateFormat.defaultLocale(parameters.index().engine())
            : tag;
    parser = DateFormat.of(pattern, locale);
    shownPattern = printed.isEmpty() ? pattern : printed + "||" + pattern;
    parameters.acceptIgnoreMalformed();
    acceptNullValueAsText(parser::parseMillis);
    acceptSkipList();
    allow(Capability.TIMESTAMP, Capability.MIN_MAX_SORT, Capability.MIN_MAX_REWRITE);
  }

  static DateType millis(Parameters parameters) {
    return new DateType(parameters, false);
  }

  static DateType nanos(Parameters parameters) {
    return new DateType(parameters, true);
  }

  static String readPattern(Parameter parameter, String fallback) {
    return parameter.string(fallback, pattern -> DateFormat.of(pattern).pattern());
  }

  @Override
  long encode(FieldValue value) {
    CharsRef text = value.chars();
    if (value.token().isNumeric()
        && text.charAt(0) == '-'
        && !engineHas(MappingTraits.NEGATIVE_EPOCHS)) {
      throw EngineException.illegalArgument(
          "failed to parse date field [" + text + "]: it is negative");
    }
    return nanos ? parser.parseNanos(value.text()) : parser.parseMillis(text.chars, 0, text.length);
  }

  /** An end of a document's date range may have date math, but not {@code now}. */
  long encodeRangeEnd(String text, boolean roundUp) {
    LongSupplier noClock =
        () -> {
          throw EngineException.badRequest("parse_exception", "[now] cannot be used in a document");
        };
    return Instants.toMillis(
        DateMath.parse(
            text,
            parser,
            noClock,
            roundUp && engineHas(MappingTraits.ROUNDS_ENDS_OF_DATE_RANGES),
            ZoneOffset.UTC));
  }

  @Override
  BigInteger nearest(String end, boolean floor, Bounds bounds, Match.Context context) {
    boolean millis =
        (bounds.from() instanceof NumericNode || bounds.to() instanceof NumericNode)
            && bounds.format() == null
            && engineHas(QueryTraits.NUMBERS_ARE_EPOCH_MILLIS);
    ValueFormat format = format(millis ? "epoch_millis" : bounds.format(), bounds.zone());
    return BigInteger.valueOf(
        format.on(parameters.index().engine()).parseLong(end, floor, context::nowMillis));
  }

  @Override
  public Distance distance(@Nullable JsonNode origin, LongSupplier nowMillis) {
    return distanceFrom(
        format(null, null).parseLong(origin == null ? "now" : origin.asText(), false, nowMillis));
  }

  /** Here a day stands for its end. */
  @Override
  public Distance featureDistance(JsonNode origin, LongSupplier nowMillis) {
    return distanceFrom(format(null, null).parseLong(origin.asText(), true, nowMillis));
  }

  private Distance distanceFrom(long center) {
    long perMilli = nanos ? Instants.NANOS_PER_MILLI : 1;
    return new Distance(
        stored -> Math.abs((double) stored - center) / perMilli,
        text -> (double) Durations.parse(text, "scale").toMillis());
  }

  @Override
  public Sorting sorting(FieldType stored, @Nullable String pattern) {
    DateType source = stored instanceof DateType date ? date : this;
    LongUnaryOperator conversion =
        nanos
            ? millis -> Instants.toNanosClamped(Instant.ofEpochMilli(millis))
            : value -> value / Instants.NANOS_PER_MILLI;
    return new Sorting(
        Sorting.KeyKind.LONGS,
        new ValueFormat.Date(
            requireNonNullElse(pattern, source.shownPattern), ZoneOffset.UTC, nanos),
        nanos && engineHas(HitsTraits.MISSING_NANOS_SORT_AS_ZERO) ? 0 : Long.MIN_VALUE,
        Long.MAX_VALUE,
        source.nanos == nanos ? null : conversion);
  }

  @Override
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    ZoneId shownZone = requireNonNullElse(zone, ZoneOffset.UTC);
    return new ValueFormat.Date(
        requireNonNullElse(pattern, shownPattern), shownZone, nanos, locale, true);
  }

  @Override
  public Fetcher fetcher(@Nullable String pattern) {
    ValueFormat format = format(pattern, null);
    return value -> format.toJson(encode(value));
  }

  @Override
  public ScriptView scriptView() {
    return new ScriptView(
        ZonedDateTime.class,
        (stored, terms) ->
            (nanos ? Instants.ofNanos(stored) : Instant.ofEpochMilli(stored))
                .atZone(ZoneOffset.UTC));
  }
}
