package dev.shardlab.script.syntax;

import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A script's {@code Calendar}. It reads the clock only if it is used before it is set, so the usual
 * script, which sets it from a document, can be cached and runs where there is no clock.
 */
public final class ScriptCalendar implements Comparable<ScriptCalendar> {
  private final GregorianCalendar calendar;
  private @Nullable LongSupplier clock;

  /** A null clock leaves the calendar at the time that it has. */
  public ScriptCalendar(GregorianCalendar calendar, @Nullable LongSupplier clock) {
    this.calendar = calendar;
    this.clock = clock;
  }

  public Calendar get() {
    if (clock != null) {
      calendar.setTimeInMillis(clock.getAsLong());
      clock = null;
    }
    return calendar;
  }

  /** For a caller that sets the whole time. */
  public Calendar toOverwrite() {
    clock = null;
    return calendar;
  }

  public void setTimeZone(TimeZone zone) {
    calendar.setTimeZone(zone);
  }

  @Override
  public int compareTo(ScriptCalendar other) {
    return get().compareTo(other.get());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScriptCalendar that && get().equals(that.get());
  }

  @Override
  public int hashCode() {
    return get().hashCode();
  }

  @Override
  public String toString() {
    return get().toString();
  }
}
