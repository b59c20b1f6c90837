package dev.shardlab.time;

import dev.shardlab.engine.EngineException;
import java.time.LocalDate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Cuts local time, counted in milliseconds as if it were UTC, into periods. */
public sealed interface Interval {
  long DAY_MILLIS = 86_400_000;

  /** The start of the period that holds this local time. */
  long floor(long localMillis);

  /** The start of the period after the one that starts here. */
  long after(long localStart);

  /** No period is shorter than this. */
  long shortestMillis();

  /** How many months a period has, or 0 if it is not made of months. */
  default int months() {
    return 0;
  }

  /** Periods of one length, counted from 1970. */
  record Fixed(long millis) implements Interval {
    public Fixed {
      if (millis < 1) {
        throw EngineException.illegalArgument("Zero or negative time interval not supported");
      }
    }

    @Override
    public long floor(long localMillis) {
      return localMillis - Math.floorMod(localMillis, millis);
    }

    @Override
    public long after(long localStart) {
      return localStart + millis;
    }

    @Override
    public long shortestMillis() {
      return millis;
    }
  }

  /** The units of the calendar. Weeks start on Monday. */
  enum Calendar implements Interval {
    SECOND("1s", 1000, 0),
    MINUTE("1m", 60_000, 0),
    HOUR("1h", 3_600_000, 0),
    DAY("1d", DAY_MILLIS, 0),
    WEEK("1w", 7 * DAY_MILLIS, 0),
    MONTH("1M", 28 * DAY_MILLIS, 1),
    QUARTER("1q", 90 * DAY_MILLIS, 3),
    YEAR("1y", 365 * DAY_MILLIS, 12);

    private static final long FIRST_MONDAY_MILLIS = 4 * DAY_MILLIS;

    private final String symbol;
    private final long shortestMillis;
    private final int months;

    Calendar(String symbol, long shortestMillis, int months) {
      this.symbol = symbol;
      this.shortestMillis = shortestMillis;
      this.months = months;
    }

    /** The unit that is written like {@code month} or {@code 1M}, or null. */
    public static @Nullable Calendar named(String name) {
      for (Calendar unit : values()) {
        if (name.equals(unit.symbol) || name.equals(unit.name().toLowerCase(Locale.ROOT))) {
          return unit;
        }
      }
      return null;
    }

    @Override
    public long floor(long localMillis) {
      if (months == 0) {
        long origin = this == WEEK ? FIRST_MONDAY_MILLIS : 0;
        return localMillis - Math.floorMod(localMillis - origin, shortestMillis);
      }
      LocalDate first = date(localMillis).withDayOfMonth(1);
      return first.minusMonths((first.getMonthValue() - 1) % months).toEpochDay() * DAY_MILLIS;
    }

    @Override
    public long after(long localStart) {
      return months == 0
          ? localStart + shortestMillis
          : date(localStart).plusMonths(months).toEpochDay() * DAY_MILLIS;
    }

    @Override
    public long shortestMillis() {
      return shortestMillis;
    }

    @Override
    public int months() {
      return months;
    }

    private static LocalDate date(long localMillis) {
      return LocalDate.ofEpochDay(Math.floorDiv(localMillis, DAY_MILLIS));
    }
  }
}
