package dev.shardlab.time;

import dev.shardlab.engine.EngineException;
import java.time.Instant;

/** Instants as the longs that date fields store. */
public final class Instants {
  public static final long NANOS_PER_MILLI = 1_000_000;

  /** The last instant that a {@code date_nanos} can hold. The first is the epoch. */
  private static final Instant LAST_NANOS = ofNanos(Long.MAX_VALUE);

  private Instants() {}

  public static Instant ofNanos(long nanos) {
    return Instant.ofEpochSecond(0, nanos);
  }

  public static long toMillis(Instant instant) {
    try {
      return instant.toEpochMilli();
    } catch (ArithmeticException e) {
      throw EngineException.illegalArgument(
          "date[" + instant + "] is too far from 1970 to be stored in milliseconds");
    }
  }

  public static long toNanos(Instant instant) {
    if (instant.isBefore(Instant.EPOCH)) {
      throw unstorable(instant, "before the epoch in 1970");
    }
    if (instant.isAfter(LAST_NANOS)) {
      throw unstorable(instant, "after 2262-04-11T23:47:16.854775807");
    }
    return instant.getEpochSecond() * 1_000_000_000 + instant.getNano();
  }

  /** For the bound of a range, which may lie outside what can be stored. */
  public static long toNanosClamped(Instant instant) {
    if (instant.isBefore(Instant.EPOCH)) {
      return 0;
    }
    return instant.isAfter(LAST_NANOS) ? Long.MAX_VALUE : toNanos(instant);
  }

  private static EngineException unstorable(Instant instant, String where) {
    return EngineException.illegalArgument(
        "date[" + instant + "] is " + where + " and cannot be stored in nanosecond resolution");
  }
}
