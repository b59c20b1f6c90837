package dev.shardlab.time;

import static dev.shardlab.time.Interval.DAY_MILLIS;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import org.jspecify.annotations.Nullable;

/**
 * Rounds an instant down to the start of its interval in a zone's local time, shifted by an offset.
 * When the clocks go back, a repeated hour is two periods and a repeated midnight starts one.
 */
public record Rounding(Interval interval, ZoneId zone, long offsetMillis) {
  /** More than any zone has ever moved its clocks by. */
  private static final long MAX_TRANSITION_MILLIS = 2 * DAY_MILLIS;

  public long round(long millis) {
    return roundUnshifted(millis - offsetMillis) + offsetMillis;
  }

  /** The key of the period after the one with this key, or the largest long if there is none. */
  public long next(long key) {
    long at = key + Math.max(0, interval.shortestMillis() - MAX_TRANSITION_MILLIS);
    while (at >= key && at != Long.MAX_VALUE) {
      at = endOfRun(at);
      long rounded = round(at);
      if (rounded > key && at != Long.MAX_VALUE) {
        return rounded;
      }
    }
    return Long.MAX_VALUE;
  }

  /** A later instant, such that all from this one up to it round to the same key. */
  public long endOfRun(long millis) {
    long at = millis - offsetMillis;
    long zoneMillis = zoneMillis(at);
    long end = interval.after(interval.floor(at + zoneMillis)) - zoneMillis;
    if (end <= at) {
      end = Long.MAX_VALUE;
    }
    ZoneOffsetTransition change =
        zone instanceof ZoneOffset
            ? null
            : zone.getRules().nextTransition(Instant.ofEpochMilli(at));
    if (change != null && change.toEpochSecond() <= end / 1000) {
      end = Math.min(end, change.toEpochSecond() * 1000);
    }
    return end == Long.MAX_VALUE || end + offsetMillis <= millis
        ? Long.MAX_VALUE
        : end + offsetMillis;
  }

  public Rounding withoutOffset() {
    return new Rounding(interval, zone, 0);
  }

  private long roundUnshifted(long millis) {
    if (zone instanceof ZoneOffset) {
      return interval.floor(millis + zoneMillis(millis)) - zoneMillis(millis);
    }
    if (interval instanceof Interval.Calendar && interval.shortestMillis() >= DAY_MILLIS) {
      LocalDate day =
          LocalDate.ofEpochDay(interval.floor(millis + zoneMillis(millis)) / DAY_MILLIS);
      return day.atStartOfDay(zone).toEpochSecond() * 1000;
    }
    long at = millis;
    while (true) {
      long zoneMillis = zoneMillis(at);
      long start = interval.floor(at + zoneMillis) - zoneMillis;
      ZoneOffsetTransition change = lastChange(at);
      if (change == null || start >= change.toEpochSecond() * 1000) {
        return start;
      }
      long changed = change.toEpochSecond() * 1000;
      boolean startWasSkipped = start >= changed - change.getDuration().toMillis();
      if (startWasSkipped && interval instanceof Interval.Fixed) {
        return changed;
      }
      // The interval began before the transition. In a long one, jump to near its start.
      boolean settled = at - changed > MAX_TRANSITION_MILLIS;
      at = settled ? Math.min(changed - 1, start + MAX_TRANSITION_MILLIS) : changed - 1;
    }
  }

  private @Nullable ZoneOffsetTransition lastChange(long millis) {
    return zone.getRules().previousTransition(Instant.ofEpochMilli(millis).plusMillis(1));
  }

  private long zoneMillis(long millis) {
    return Zones.offsetSeconds(zone, Instant.ofEpochMilli(millis)) * 1000L;
  }
}
