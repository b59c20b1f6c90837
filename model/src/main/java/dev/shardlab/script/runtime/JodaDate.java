package dev.shardlab.script.runtime;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;

/**
 * A date of a document on an engine that gives it Joda-Time's getters.
 *
 * @param hidesJava whether its text and its {@code dayOfWeek} are Joda-Time's too
 */
public record JodaDate(ZonedDateTime time, boolean hidesJava) {
  private static final DateTimeFormatter TEXT =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
          .appendPattern("XXX")
          .toFormatter(Locale.ROOT);

  @Override
  public String toString() {
    return hidesJava ? TEXT.format(time) : time.toString();
  }
}
