package dev.shardlab.time;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The formats that have names, such as {@code strict_date_time}. Each is a template: {@code y M d
 * D} are year, month, day and day of the year, {@code Y w e} are the ISO week's year, number and
 * day, {@code H m s} are the time, {@code f} is a fraction printed to milliseconds, {@code n} one
 * printed in full, a comma is one written with a comma, and {@code Z} is a zone, which {@code X}
 * prints briefly and {@code V} by name. Brackets mark what a text may leave out.
 */
final class NamedDateFormats {
  private static final String STRICT = "strict_";
  private static final String DATE = "y[-M[-d]]";

  private enum Use {
    PRINT,
    PARSE_PADDED,
    PARSE_UNPADDED
  }

  private NamedDateFormats() {}

  /** Null if this is not a format's name. */
  static @Nullable SingleDateFormat named(String spelling) {
    // Old mappings spell the names in camel case.
    String name = spelling.replaceAll("(?<=.)([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    if (name.equals("epoch_millis") || name.equals("epoch_second")) {
      return name.equals("epoch_millis") ? EpochFormat.MILLIS : EpochFormat.SECONDS;
    }
    boolean strict = name.startsWith(STRICT);
    String template = special(name);
    if (template == null) {
      template = paired(strict ? name.substring(STRICT.length()) : name);
    }
    if (template == null) {
      return null;
    }
    boolean padded = strict || name.contains("basic") || name.equals("iso8601");
    // Despite its name, the engines' strict_date carries 30 February over into March.
    ResolverStyle style = name.equals("strict_date") ? ResolverStyle.LENIENT : ResolverStyle.STRICT;
    return new CalendarFormat(
        compile(template, padded ? Use.PARSE_PADDED : Use.PARSE_UNPADDED).withResolverStyle(style),
        compile(template, Use.PRINT),
        WeekFields.ISO,
        template.endsWith("Z") || template.endsWith("X"));
  }

  /** Formats that exist only with or only without {@code strict_}, or whose two variants differ. */
  private static @Nullable String special(String name) {
    return switch (name) {
      case "strict_date_optional_time", "iso8601", "rfc3339_lenient" ->
          DATE + "[T[H[:m[:s[f][,]]][Z]]]";
      case "strict_date_optional_time_nanos" -> DATE + "[TH:m:s[n][,][Z]]";
      case "strict_date" -> "y-M-d";
      case "strict_date_time" -> DATE + "TH:m:s[n]Z";
      case "strict_date_time_no_millis" -> DATE + "TH:m:sZ";
      case "strict_basic_week_date_time_no_millis" -> "YWweTHmsZ";
      case "strict_year_month_day" -> DATE;
      case "week_year" -> "Y";
      case "basic_date" -> "yMd";
      case "basic_date_time" -> "yMdTHmsfZ";
      case "basic_date_time_no_millis" -> "yMdTHmsZ";
      case "basic_ordinal_date" -> "yD";
      case "basic_ordinal_date_time" -> "yDTHmsfZ";
      case "basic_ordinal_date_time_no_millis" -> "yDTHmsZ";
      case "basic_time" -> "HmsfZ";
      case "basic_time_no_millis" -> "HmsZ";
      case "basic_t_time" -> "THmsfZ";
      case "basic_t_time_no_millis" -> "THmsZ";
      default -> null;
    };
  }

  /** Formats whose {@code strict_} variant only adds that leading zeros are required. */
  private static @Nullable String paired(String name) {
    return switch (name) {
      case "date_optional_time" -> DATE + "[T[H[:m[:s[f][,]][Z]]]]";
      case "date" -> DATE;
      case "date_hour" -> "y-M-dTH";
      case "date_hour_minute" -> "y-M-dTH:m";
      case "date_hour_minute_second" -> "y-M-dTH:m:s";
      case "date_hour_minute_second_fraction", "date_hour_minute_second_millis" -> DATE + "TH:m:sf";
      case "date_time" -> DATE + "TH:m[:sf]Z";
      case "date_time_no_millis" -> DATE + "TH:m[:s][V]";
      case "year" -> "y";
      case "year_month" -> "y-M";
      case "year_month_day" -> "y-M-d";
      case "hour" -> "H";
      case "hour_minute" -> "H:m";
      case "hour_minute_second" -> "H:m:s";
      case "hour_minute_second_fraction", "hour_minute_second_millis" -> "H:m:sf";
      case "time" -> "H:m:sfZ";
      case "time_no_millis" -> "H:m:sZ";
      case "t_time" -> "TH:m:sfZ";
      case "t_time_no_millis" -> "TH:m:sZ";
      case "ordinal_date" -> "y-D";
      case "ordinal_date_time" -> "y-DTH:m[:sn]Z";
      case "ordinal_date_time_no_millis" -> "y-DTH:m:sZ";
      case "weekyear" -> "Y";
      case "weekyear_week" -> "Y-Ww";
      case "week_date", "weekyear_week_day" -> "Y-Ww-e";
      case "week_date_time" -> "Y-Ww-eTH:m:sfZ";
      case "week_date_time_no_millis" -> "Y-Ww-eTH:m:sZ";
      case "basic_week_date" -> "YWwe";
      case "basic_week_date_time" -> "YWweTHmsfX";
      case "basic_week_date_time_no_millis" -> "YWweTHmsX";
      default -> null;
    };
  }

  private static DateTimeFormatter compile(String template, Use use) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
    for (int at = 0; at < template.length(); at++) {
      char symbol = template.charAt(at);
      switch (symbol) {
        case '[' -> builder.optionalStart();
        case ']' -> builder.optionalEnd();
        case 'y' -> year(builder, YEAR, use);
        case 'Y' -> year(builder, WeekFields.ISO.weekBasedYear(), use);
        case 'M' -> number(builder, MONTH_OF_YEAR, 2, use);
        case 'd' -> number(builder, DAY_OF_MONTH, 2, use);
        case 'D' -> number(builder, DAY_OF_YEAR, 3, use);
        case 'w' -> number(builder, WeekFields.ISO.weekOfWeekBasedYear(), 2, use);
        case 'e' -> number(builder, WeekFields.ISO.dayOfWeek(), 1, use);
        case 'H' -> number(builder, HOUR_OF_DAY, 2, use);
        case 'm' -> number(builder, MINUTE_OF_HOUR, 2, use);
        case 's' -> number(builder, SECOND_OF_MINUTE, 2, use);
        case 'f', 'n' -> fraction(builder, symbol == 'f' ? 3 : 9, use);
        case ',' -> commaFraction(builder, use);
        case 'Z' -> builder.appendPattern(use == Use.PRINT ? "XXX" : "[VV][X]");
        case 'V' -> builder.appendPattern(use == Use.PRINT ? "VV" : "[VV][X]");
        case 'X' -> builder.appendPattern(use == Use.PRINT ? "X" : "[VV][X]");
        default -> builder.appendLiteral(symbol);
      }
    }
    return builder.toFormatter(Locale.ROOT);
  }

  private static void year(DateTimeFormatterBuilder builder, TemporalField field, Use use) {
    if (use == Use.PARSE_UNPADDED) {
      builder.appendValue(field, 1, 5, SignStyle.NORMAL);
    } else {
      builder.appendValue(field, 4, 9, SignStyle.EXCEEDS_PAD);
    }
  }

  private static void number(
      DateTimeFormatterBuilder builder, TemporalField field, int width, Use use) {
    builder.appendValue(
        field, use == Use.PARSE_UNPADDED ? 1 : width, width, SignStyle.NOT_NEGATIVE);
  }

  private static void fraction(DateTimeFormatterBuilder builder, int printedDigits, Use use) {
    if (use == Use.PRINT) {
      builder.appendFraction(NANO_OF_SECOND, 3, printedDigits, true);
    } else {
      builder.appendFraction(NANO_OF_SECOND, 1, 9, true);
    }
  }

  private static void commaFraction(DateTimeFormatterBuilder builder, Use use) {
    if (use != Use.PRINT) {
      builder.appendLiteral(',').appendFraction(NANO_OF_SECOND, 1, 9, false);
    }
  }
}
