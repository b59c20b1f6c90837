package dev.shardlab.time;

import dev.shardlab.engine.EngineException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.function.LongSupplier;

/** Expressions such as {@code now-1d/d} and {@code 2024-01-31||+1M}. */
public final class DateMath {
  private DateMath() {}

  /**
   * Asks {@code nowMillis} only if the text starts with {@code now}. With {@code roundUp}, a
   * rounding gives the last millisecond of its unit, as {@code gt} and {@code lte} need.
   */
  public static Instant parse(
      String text, DateFormat format, LongSupplier nowMillis, boolean roundUp, ZoneId zone) {
    if (text.startsWith("now")) {
      return apply(text.substring(3), Instant.ofEpochMilli(nowMillis.getAsLong()), roundUp, zone);
    }
    int bars = text.indexOf("||");
    if (bars < 0) {
      return anchor(text, format, roundUp, zone);
    }
    Instant anchor = anchor(text.substring(0, bars), format, false, zone);
    return apply(text.substring(bars + 2), anchor, roundUp, zone);
  }

  private static Instant anchor(String text, DateFormat format, boolean roundUp, ZoneId zone) {
    if (text.isEmpty()) {
      throw refusal("cannot parse empty date");
    }
    try {
      return format.parse(text, zone, roundUp);
    } catch (EngineException e) {
      throw refusal(e.reason() + ": [" + e.reason() + "]").causedBy(e);
    }
  }

  private static Instant apply(String math, Instant anchor, boolean roundUp, ZoneId zone) {
    try {
      ZonedDateTime time = anchor.atZone(zone);
      int at = 0;
      while (at < math.length()) {
        char operator = math.charAt(at++);
        if ("+-/".indexOf(operator) < 0) {
          throw refusal("operator not supported for date math [" + math + "]");
        }
        int digits = at;
        while (at < math.length() && Character.isDigit(math.charAt(at))) {
          at++;
        }
        if (at == math.length()) {
          throw refusal("truncated date math [" + math + "]");
        }
        int amount = at == digits ? 1 : Integer.parseInt(math, digits, at, 10);
        if (operator == '/' && amount != 1) {
          throw refusal("rounding `/` can only be used on single unit types [" + math + "]");
        }
        ChronoUnit unit = unit(math.charAt(at++), math);
        if (operator != '/') {
          time = time.plus(operator == '+' ? amount : -amount, unit);
        } else if (roundUp) {
          time = floor(time, unit).plus(1, unit).minus(1, ChronoUnit.MILLIS);
        } else {
          time = floor(time, unit);
        }
      }
      return time.toInstant();
    } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
      throw refusal("date math [" + math + "] is out of range");
    }
  }

  private static ZonedDateTime floor(ZonedDateTime time, ChronoUnit unit) {
    return switch (unit) {
      case YEARS -> time.withDayOfYear(1).with(LocalTime.MIN);
      case MONTHS -> time.withDayOfMonth(1).with(LocalTime.MIN);
      case WEEKS -> time.with(DayOfWeek.MONDAY).with(LocalTime.MIN);
      default -> time.truncatedTo(unit);
    };
  }

  private static ChronoUnit unit(char letter, String math) {
    return switch (letter) {
      case 'y' -> ChronoUnit.YEARS;
      case 'M' -> ChronoUnit.MONTHS;
      case 'w' -> ChronoUnit.WEEKS;
      case 'd' -> ChronoUnit.DAYS;
      case 'h', 'H' -> ChronoUnit.HOURS;
      case 'm' -> ChronoUnit.MINUTES;
      case 's' -> ChronoUnit.SECONDS;
      default -> throw refusal("unit [" + letter + "] not supported for date math [" + math + "]");
    };
  }

  private static EngineException refusal(String reason) {
    return EngineException.badRequest("parse_exception", reason);
  }
}
