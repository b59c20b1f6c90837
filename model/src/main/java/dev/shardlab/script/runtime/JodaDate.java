package dev.shardlab.script.runtime;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * A date of a document on an engine that gives it Joda-Time's getters.
 *
 * @param hidesJava whether its text and its {@code dayOfWeek} are Joda-Time's too
 */
public record JodaDate(ZonedDateTime time, boolean hidesJava) {
  private static final DateTimeFormatter TEXT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);

  @Override
  public String toString() {
    return hidesJava ? TEXT.format(time) : time.toString();
  }
}
