package dev.shardlab.script.runtime;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A date of a document on an engine that still gives it Joda-Time's methods and text. */
public record JodaDate(ZonedDateTime time) {
  private static final DateTimeFormatter TEXT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);

  @Override
  public String toString() {
    return TEXT.format(time);
  }
}
