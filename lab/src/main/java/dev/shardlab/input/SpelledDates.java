package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.time.DateFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates as people, spreadsheets, web servers and Kibana's exports print them. */
final class SpelledDates {
  private static final int LONGEST = 64;
  private static final int ISO_DAY_LENGTH = "2026-01-31".length();
  private static final int FIRST_TWO_DIGIT_YEAR = 1970;
  private static final Pattern ISO_ZONE = Pattern.compile("[-+Z]");
  private static final String PART = "(\\d{1,4}|[A-Za-z]{3,9})";
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
              + PART
              + "(?:st|nd|rd|th)?([-/. ]) ?"
              + PART
              + "(?:st|nd|rd|th)?(?:\\2|,) ?(\\d{1,4})"
              + "(?:(?:T|:|,? | @ )(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
              + "(?:\\h?(?<half>[AP])M)? ?(?<utc>Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?)?");

  private SpelledDates() {}

  /**
   * The date in ISO 8601, or null if it is none. A time that names no zone is in the given one, or
   * UTC.
   */
  static @Nullable JsonNode parse(String text, boolean dayFirst, @Nullable ZoneId zone) {
    if (text.indexOf('T') == ISO_DAY_LENGTH
        && (zone == null || ISO_ZONE.matcher(text).find(ISO_DAY_LENGTH))
        && DateFormat.of("strict_date_optional_time").matches(text)) {
      return TextNode.valueOf(text);
    }
    Matcher date = DATE.matcher(text);
    if (text.length() > LONGEST || !date.matches()) {
      return null;
    }
    try {
      LocalDate day =
          day(date.group(1), date.group(3), date.group(4), date.group(2).equals("."), dayFirst);
      String offset = date.group("offset");
      ZoneId own =
          offset != null
              ? ZoneOffset.of(offset)
              : zone == null || date.group("utc") != null ? ZoneOffset.UTC : zone;
      return day == null
          ? null
          : TextNode.valueOf(day.atTime(time(date)).atZone(own).toInstant().toString());
    } catch (DateTimeException | NumberFormatException noSuchDate) {
      return null;
    }
  }

  private static @Nullable LocalDate day(
      String first, String second, String third, boolean dotted, boolean dayFirst) {
    if (first.length() == 4 && !isName(first)) {
      return LocalDate.of(Integer.parseInt(first), month(second), Integer.parseInt(third));
    }
    // 1.10.12 is far more often a version than a date.
    if (third.length() != 4 && (third.length() != 2 || dotted)) {
      return null;
    }
    int year = Integer.parseInt(third);
    if (third.length() == 2) {
      year = FIRST_TWO_DIGIT_YEAR + Math.floorMod(year - FIRST_TWO_DIGIT_YEAR, 100);
    }
    return isName(second) || (!isName(first) && dayFirst)
        ? LocalDate.of(year, month(second), Integer.parseInt(first))
        : LocalDate.of(year, month(first), Integer.parseInt(second));
  }

  private static LocalTime time(Matcher date) {
    int hour = number(date.group("hour"));
    String half = date.group("half");
    if (half != null) {
      hour = hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    }
    String nanos =
        (Objects.requireNonNullElse(date.group("fraction"), "") + "000000000").substring(0, 9);
    return LocalTime.of(
        hour, number(date.group("minute")), number(date.group("second")), number(nanos));
  }

  private static int month(String text) {
    if (!isName(text)) {
      return Integer.parseInt(text);
    }
    String prefix = text.toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(prefix))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(0);
  }

  private static boolean isName(String part) {
    return Character.isLetter(part.charAt(0));
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
