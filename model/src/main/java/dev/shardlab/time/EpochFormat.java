package dev.shardlab.time;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * A count of seconds or milliseconds since 1970, in a zone's local time. It may have a fraction.
 */
enum EpochFormat implements SingleDateFormat {
  SECONDS(ChronoUnit.SECONDS, 9),
  MILLIS(ChronoUnit.MILLIS, 6);

  private static final int MAX_DIGITS = 19;

  private final ChronoUnit unit;
  private final int fractionDigits;

  EpochFormat(ChronoUnit unit, int fractionDigits) {
    this.unit = unit;
    this.fractionDigits = fractionDigits;
  }

  @Override
  public @Nullable Instant parse(String text, ZoneId zone, boolean roundUp) {
    boolean negative = text.startsWith("-");
    int dot = text.indexOf('.');
    String whole = text.substring(negative ? 1 : 0, dot < 0 ? text.length() : dot);
    String fraction = dot < 0 ? "" : text.substring(dot + 1);
    if (whole.isEmpty() || !isDigits(whole, MAX_DIGITS) || !isDigits(fraction, fractionDigits)) {
      return null;
    }
    long nanos = 0;
    for (int at = 0; at < fractionDigits; at++) {
      nanos = nanos * 10 + (at < fraction.length() ? fraction.charAt(at) - '0' : 0);
    }
    long rest = roundUp && fraction.isEmpty() ? unit.getDuration().toNanos() - 1 : 0;
    long sign = negative ? -1 : 1;
    try {
      Instant count =
          Instant.EPOCH.plus(sign * Long.parseLong(whole), unit).plusNanos(sign * nanos + rest);
      return count.atOffset(ZoneOffset.UTC).atZoneSimilarLocal(zone).toInstant();
    } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  @Override
  public String print(Instant instant, ZoneId zone) {
    return BigDecimal.valueOf(instant.getEpochSecond())
        .add(BigDecimal.valueOf(instant.getNano(), 9))
        .movePointRight(9 - fractionDigits)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static boolean isDigits(String text, int longest) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) < '0' || text.charAt(at) > '9') {
        return false;
      }
    }
    return text.length() <= longest;
  }
}
