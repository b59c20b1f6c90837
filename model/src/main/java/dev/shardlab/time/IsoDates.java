package dev.shardlab.time;

import static dev.shardlab.time.Interval.DAY_MILLIS;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** The fast path for the usual ISO 8601 dates of the years 1 to 9999. */
public final class IsoDates {
  /** Returned for a text that the general parser must read. */
  public static final long UNPARSED = Long.MIN_VALUE;

  private static final long FIRST_MILLIS = -62_135_596_800_000L;
  private static final long LAST_MILLIS = 253_402_300_799_999L;

  /** So far below zero that any number that includes it is negative. */
  private static final int NOT_DIGITS = -100_000;

  private IsoDates() {}

  /** Reads {@code 2024-01-31}, then perhaps {@code T10:15:30}, a fraction and an offset. */
  public static long parseMillis(char[] text, int start, int length) {
    if ((length != 10 && length < 19) || text[start + 4] != '-' || text[start + 7] != '-') {
      return UNPARSED;
    }
    int year = pair(text, start) * 100 + pair(text, start + 2);
    long day = epochDay(year, pair(text, start + 5), pair(text, start + 8));
    long time = length == 10 ? 0 : timeMillis(text, start + 10, start + length);
    return day == UNPARSED || time == UNPARSED ? UNPARSED : day * DAY_MILLIS + time;
  }

  static boolean canPrint(long millis, int offsetSeconds) {
    return millis > FIRST_MILLIS + DAY_MILLIS
        && millis < LAST_MILLIS - DAY_MILLIS
        && offsetSeconds % 60 == 0;
  }

  static String print(long millis, int offsetSeconds) {
    long local = millis + offsetSeconds * 1000L;
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(local, DAY_MILLIS));
    int time = (int) Math.floorMod(local, DAY_MILLIS);
    char[] text = "0000-00-00T00:00:00.000Z00:00".toCharArray();
    put(text, 3, date.getYear());
    put(text, 6, date.getMonthValue());
    put(text, 9, date.getDayOfMonth());
    put(text, 12, time / 3_600_000);
    put(text, 15, time / 60_000 % 60);
    put(text, 18, time / 1000 % 60);
    put(text, 22, time % 1000);
    if (offsetSeconds == 0) {
      return new String(text, 0, 24);
    }
    text[23] = offsetSeconds < 0 ? '-' : '+';
    put(text, 25, Math.abs(offsetSeconds) / 3600);
    put(text, 28, Math.abs(offsetSeconds) / 60 % 60);
    return new String(text);
  }

  private static long epochDay(int year, int month, int day) {
    boolean valid =
        year >= 1
            && month >= 1
            && month <= 12
            && day >= 1
            && day <= Month.of(month).length(Year.isLeap(year));
    return valid ? LocalDate.of(year, month, day).toEpochDay() : UNPARSED;
  }

  private static long timeMillis(char[] text, int start, int end) {
    int minutes = minutes(text, start + 1, 23);
    int second = pair(text, start + 7);
    if (text[start] != 'T' || minutes < 0 || text[start + 6] != ':' || second < 0 || second > 59) {
      return UNPARSED;
    }
    long millis = minutes * 60_000L + second * 1000L;
    int at = start + 9;
    if (at < end && text[at] == '.') {
      int first = ++at;
      for (int weight = 100; at < end && isDigit(text[at]); at++, weight /= 10) {
        millis += (long) (text[at] - '0') * weight;
      }
      if (at == first || at > first + 9) {
        return UNPARSED;
      }
    }
    if (at == end || (at == end - 1 && text[at] == 'Z')) {
      return millis;
    }
    int offset = at == end - 6 ? minutes(text, at + 1, 17) : -1;
    if (offset < 0 || (text[at] != '+' && text[at] != '-')) {
      return UNPARSED;
    }
    return millis + offset * (text[at] == '+' ? -60_000L : 60_000L);
  }

  /** Reads {@code HH:mm}, or gives a negative number. */
  private static int minutes(char[] text, int at, int lastHour) {
    int hour = pair(text, at);
    int minute = pair(text, at + 3);
    return text[at + 2] != ':' || hour > lastHour || minute > 59 ? -1 : hour * 60 + minute;
  }

  private static int pair(char[] text, int at) {
    return isDigit(text[at]) && isDigit(text[at + 1])
        ? (text[at] - '0') * 10 + text[at + 1] - '0'
        : NOT_DIGITS;
  }

  private static boolean isDigit(char letter) {
    return letter >= '0' && letter <= '9';
  }

  private static void put(char[] text, int last, int number) {
    for (int at = last, rest = number; rest > 0; at--, rest /= 10) {
      text[at] = (char) ('0' + rest % 10);
    }
  }
}
