package dev.shardlab.script.library;

import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.JodaDate;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of {@code java.time} values, and Joda-Time's where documents still have them. */
final class DateMethods {
  private static final Pattern SHIFT =
      Pattern.compile("(plus|minus)(Years|Months|Weeks|Days|Hours|Minutes|Seconds|Millis|Nanos)/1");

  /** By the name that follows {@code get} and {@code with}. */
  private static final Map<String, ChronoField> FIELDS =
      Map.ofEntries(
          Map.entry("Year", ChronoField.YEAR),
          Map.entry("Month", ChronoField.MONTH_OF_YEAR),
          Map.entry("DayOfYear", ChronoField.DAY_OF_YEAR),
          Map.entry("DayOfMonth", ChronoField.DAY_OF_MONTH),
          Map.entry("Hour", ChronoField.HOUR_OF_DAY),
          Map.entry("Minute", ChronoField.MINUTE_OF_HOUR),
          Map.entry("Second", ChronoField.SECOND_OF_MINUTE),
          Map.entry("Nano", ChronoField.NANO_OF_SECOND));

  private DateMethods() {}

  static @Nullable Method<?> find(Object value, String signature) {
    if (value instanceof JodaDate joda) {
      Method<? super ZonedDateTime> method =
          !joda.hidesJava() && signature.equals("getDayOfWeek/0")
              ? ofZoned(signature)
              : ofJodaDate(signature);
      return method == null
          ? null
          : (Method<JodaDate>) (date, args) -> method.call(date.time(), args);
    } else if (value instanceof ZonedDateTime) {
      return ofZoned(signature);
    } else if (value instanceof Temporal) {
      return ofTemporal(signature);
    } else if (value instanceof Duration) {
      return ofDuration(signature);
    } else if (value instanceof DateTimeFormatter) {
      return ofFormatter(signature);
    } else if (value instanceof Enum) {
      return ofConstant(signature);
    } else if (value instanceof ZoneId && signature.equals("getId/0")) {
      return (Method<ZoneId>) (zone, args) -> zone.getId();
    }
    return null;
  }

  private static @Nullable Method<? super ZonedDateTime> ofJodaDate(String signature) {
    TemporalField field =
        switch (signature) {
          case "getDayOfWeek/0" -> ChronoField.DAY_OF_WEEK;
          case "getMonthOfYear/0" -> ChronoField.MONTH_OF_YEAR;
          case "getHourOfDay/0" -> ChronoField.HOUR_OF_DAY;
          case "getMinuteOfHour/0" -> ChronoField.MINUTE_OF_HOUR;
          case "getMinuteOfDay/0" -> ChronoField.MINUTE_OF_DAY;
          case "getSecondOfMinute/0" -> ChronoField.SECOND_OF_MINUTE;
          case "getSecondOfDay/0" -> ChronoField.SECOND_OF_DAY;
          case "getMillisOfSecond/0" -> ChronoField.MILLI_OF_SECOND;
          case "getMillisOfDay/0" -> ChronoField.MILLI_OF_DAY;
          case "getYearOfEra/0" -> ChronoField.YEAR_OF_ERA;
          case "getWeekOfWeekyear/0" -> IsoFields.WEEK_OF_WEEK_BASED_YEAR;
          case "getWeekyear/0" -> IsoFields.WEEK_BASED_YEAR;
          default -> null;
        };
    return switch (signature) {
      case "getMillis/0" -> ofTemporal("toEpochMilli/0");
      case "toString/1" ->
          (date, args) -> DateTimeFormatter.ofPattern(args.string(0), Locale.ENGLISH).format(date);
      default -> field == null ? ofZoned(signature) : (date, args) -> date.get(field);
    };
  }

  private static @Nullable Method<? super ZonedDateTime> ofZoned(String signature) {
    Method<ZonedDateTime> own =
        switch (signature) {
          case "getZone/0" -> (date, args) -> date.getZone();
          case "getOffset/0" -> (date, args) -> date.getOffset();
          case "withZoneSameInstant/1" -> (date, args) -> date.withZoneSameInstant(args.zone(0));
          case "withZoneSameLocal/1" -> (date, args) -> date.withZoneSameLocal(args.zone(0));
          case "isEqual/1" -> (date, args) -> date.isEqual(args.as(0, ZonedDateTime.class));
          case "isBefore/1" -> (date, args) -> date.isBefore(args.as(0, ZonedDateTime.class));
          case "isAfter/1" -> (date, args) -> date.isAfter(args.as(0, ZonedDateTime.class));
          case "truncatedTo/1" -> (date, args) -> date.truncatedTo(args.unit(0));
          default -> null;
        };
    return own != null ? own : ofTemporal(signature);
  }

  private static @Nullable Method<Temporal> ofTemporal(String signature) {
    return switch (signature) {
      case "getMonth/0" -> (time, args) -> Month.from(time);
      case "getMonthValue/0" -> (time, args) -> time.get(ChronoField.MONTH_OF_YEAR);
      case "getDayOfWeek/0", "getDayOfWeekEnum/0" -> (time, args) -> DayOfWeek.from(time);
      case "get/1" -> (time, args) -> time.get(args.as(0, TemporalField.class));
      case "getLong/1" -> (time, args) -> time.getLong(args.as(0, TemporalField.class));
      case "with/2" -> (time, args) -> time.with(args.as(0, TemporalField.class), args.whole(1));
      case "plus/1" -> (time, args) -> time.plus(args.as(0, TemporalAmount.class));
      case "minus/1" -> (time, args) -> time.minus(args.as(0, TemporalAmount.class));
      case "plus/2" -> (time, args) -> time.plus(args.whole(0), args.unit(1));
      case "minus/2" -> (time, args) -> time.minus(args.whole(0), args.unit(1));
      case "until/2" -> (time, args) -> time.until(args.as(0, Temporal.class), args.unit(1));
      case "isBefore/1" -> (time, args) -> Methods.compare(time, args.get(0)) < 0;
      case "isAfter/1" -> (time, args) -> Methods.compare(time, args.get(0)) > 0;
      case "toInstant/0" -> (time, args) -> Instant.from(time);
      case "toEpochMilli/0" -> (time, args) -> Instant.from(time).toEpochMilli();
      case "toEpochSecond/0", "getEpochSecond/0" ->
          (time, args) -> time.getLong(ChronoField.INSTANT_SECONDS);
      case "toEpochDay/0" -> (time, args) -> time.getLong(ChronoField.EPOCH_DAY);
      case "toLocalDate/0" -> (time, args) -> LocalDate.from(time);
      case "toLocalTime/0" -> (time, args) -> LocalTime.from(time);
      case "toLocalDateTime/0" -> (time, args) -> LocalDateTime.from(time);
      case "truncatedTo/1" -> (time, args) -> Instant.from(time).truncatedTo(args.unit(0));
      case "atStartOfDay/1" -> (time, args) -> LocalDate.from(time).atStartOfDay(args.zone(0));
      case "atZone/1" ->
          (time, args) ->
              time instanceof LocalDateTime local
                  ? local.atZone(args.zone(0))
                  : Instant.from(time).atZone(args.zone(0));
      case "format/1" -> (time, args) -> args.charge(args.formatter(0).format(time));
      default -> byFieldOrUnit(signature);
    };
  }

  /** The families {@code getHour()}, {@code withHour(h)}, {@code plusHours(n)} and so on. */
  private static @Nullable Method<Temporal> byFieldOrUnit(String signature) {
    for (Map.Entry<String, ChronoField> named : FIELDS.entrySet()) {
      ChronoField field = named.getValue();
      if (signature.equals("get" + named.getKey() + "/0")) {
        return (time, args) -> time.get(field);
      } else if (signature.equals("with" + named.getKey() + "/1")) {
        return (time, args) -> time.with(field, args.integer(0));
      }
    }
    Matcher shift = SHIFT.matcher(signature);
    if (!shift.matches()) {
      return null;
    }
    ChronoUnit unit = ChronoUnit.valueOf(shift.group(2).toUpperCase(Locale.ROOT));
    return shift.group(1).equals("plus")
        ? (time, args) -> time.plus(args.whole(0), unit)
        : (time, args) -> time.minus(args.whole(0), unit);
  }

  private static @Nullable Method<Duration> ofDuration(String signature) {
    return switch (signature) {
      case "toDays/0" -> (duration, args) -> duration.toDays();
      case "toHours/0" -> (duration, args) -> duration.toHours();
      case "toMinutes/0" -> (duration, args) -> duration.toMinutes();
      case "getSeconds/0" -> (duration, args) -> duration.toSeconds();
      case "toMillis/0" -> (duration, args) -> duration.toMillis();
      case "abs/0" -> (duration, args) -> duration.abs();
      case "isNegative/0" -> (duration, args) -> duration.isNegative();
      default -> null;
    };
  }

  private static @Nullable Method<DateTimeFormatter> ofFormatter(String signature) {
    return switch (signature) {
      case "format/1" ->
          (formatter, args) -> args.charge(formatter.format(args.as(0, TemporalAccessor.class)));
      case "withZone/1" -> (formatter, args) -> formatter.withZone(args.zone(0));
      case "withLocale/1" -> (formatter, args) -> formatter.withLocale(args.as(0, Locale.class));
      default -> null;
    };
  }

  /** Of days of the week, months and units. */
  private static @Nullable Method<Enum<?>> ofConstant(String signature) {
    return switch (signature) {
      case "name/0" -> (constant, args) -> constant.name();
      case "getValue/0" ->
          (constant, args) ->
              constant instanceof Month month
                  ? month.getValue()
                  : Conversions.as(DayOfWeek.class, constant).getValue();
      case "getDisplayName/2" ->
          (constant, args) ->
              displayName(constant, args.as(0, TextStyle.class), args.as(1, Locale.class));
      case "between/2" ->
          (unit, args) ->
              Conversions.as(TemporalUnit.class, unit)
                  .between(args.as(0, Temporal.class), args.as(1, Temporal.class));
      default -> null;
    };
  }

  /** The root locale gives English names in full, where Java's own data would shorten them. */
  private static String displayName(Enum<?> constant, TextStyle style, Locale asked) {
    Locale locale = asked.equals(Locale.ROOT) ? Locale.ENGLISH : asked;
    return constant instanceof Month month
        ? month.getDisplayName(style, locale)
        : Conversions.as(DayOfWeek.class, constant).getDisplayName(style, locale);
  }
}
