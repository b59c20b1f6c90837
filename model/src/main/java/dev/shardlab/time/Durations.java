package dev.shardlab.time;

import dev.shardlab.engine.EngineException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Lengths of time as the engines write them, such as {@code 30s}. */
public final class Durations {
  private record Unit(String suffix, ChronoUnit unit) {}

  /** Longer suffixes come before those that end them. */
  private static final List<Unit> UNITS =
      List.of(
          new Unit("nanos", ChronoUnit.NANOS),
          new Unit("micros", ChronoUnit.MICROS),
          new Unit("ms", ChronoUnit.MILLIS),
          new Unit("s", ChronoUnit.SECONDS),
          new Unit("m", ChronoUnit.MINUTES),
          new Unit("h", ChronoUnit.HOURS),
          new Unit("d", ChronoUnit.DAYS));

  private static final Duration MAX_DURATION = Duration.ofMillis(Long.MAX_VALUE);

  private Durations() {}

  /** Reads the value of {@code setting}. "-1", which means "never", gives minus one millisecond. */
  public static Duration parse(String text, String setting) {
    String normal = text.toLowerCase(Locale.ROOT).trim();
    for (Unit unit : UNITS) {
      // "1M" would be a month, which has no fixed length.
      if (normal.endsWith(unit.suffix()) && !text.trim().endsWith("M")) {
        String number = normal.substring(0, normal.length() - unit.suffix().length()).trim();
        return times(amount(number, text, setting), unit.unit());
      }
    }
    if (normal.matches("-0*1|0+")) {
      return Duration.ofMillis(normal.startsWith("-") ? -1 : 0);
    }
    throw refusal(text, setting, "unit is missing or unrecognized");
  }

  /** In the largest unit that divides it, such as {@code 90s}. */
  public static String print(Duration duration) {
    if (duration.isZero()) {
      return "0s";
    }
    Unit largest = UNITS.get(0);
    for (Unit unit : UNITS) {
      if (duration.truncatedTo(unit.unit()).equals(duration)) {
        largest = unit;
      }
    }
    return duration.dividedBy(largest.unit().getDuration()) + largest.suffix();
  }

  /** Saturates, as the engines do, so that {@code toMillis} never overflows. */
  private static Duration times(long amount, ChronoUnit unit) {
    boolean tooLong =
        unit.compareTo(ChronoUnit.MILLIS) > 0
            && amount > Long.MAX_VALUE / unit.getDuration().toMillis();
    return tooLong ? MAX_DURATION : Duration.of(amount, unit);
  }

  private static long amount(String number, String text, String setting) {
    long amount;
    try {
      amount = Long.parseLong(number);
    } catch (NumberFormatException e) {
      String why =
          number.matches("-?\\d*\\.\\d*") ? ", fractional time values are not supported" : "";
      throw EngineException.illegalArgument("failed to parse [" + text + "]" + why);
    }
    if (amount < -1) {
      throw refusal(text, setting, "negative durations are not supported");
    }
    return amount;
  }

  private static EngineException refusal(String text, String setting, String why) {
    return EngineException.illegalArgument(
        "failed to parse setting [%s] with value [%s] as a time value: %s"
            .formatted(setting, text, why));
  }
}
