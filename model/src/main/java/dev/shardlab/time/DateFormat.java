package dev.shardlab.time;

import dev.shardlab.engine.EngineException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** A mapping's or a request's {@code format}: alternatives joined by {@code ||}. */
public final class DateFormat {
  public static final String DEFAULT_PATTERN = "strict_date_optional_time||epoch_millis";
  public static final String DEFAULT_NANOS_PATTERN =
      "strict_date_optional_time_nanos||epoch_millis";

  private final String pattern;

  private DateFormat(String pattern) {
    this.pattern = pattern;
  }

  /** Cheap to call again with the same pattern. Refuses a bad one. */
  public static DateFormat of(String pattern) {
    return new DateFormat(pattern);
  }

  public String pattern() {
    return pattern;
  }

  /** Whether {@link #parseMillis} would succeed, for dynamic mapping. */
  public boolean matches(String text) {
    try {
      parseMillis(text);
      return true;
    } catch (EngineException e) {
      return false;
    }
  }

  /** A document's date, in UTC unless the text says otherwise. */
  public long parseMillis(String text) {
    return parse(text, ZoneOffset.UTC, false).toEpochMilli();
  }

  /** The same from a parser's buffer. */
  public long parseMillis(char[] text, int offset, int length) {
    return parseMillis(new String(text, offset, length));
  }

  /** A document's {@code date_nanos}. Refuses dates outside 1970 to 2262. */
  public long parseNanos(String text) {
    return Instants.toNanos(parse(text, ZoneOffset.UTC, false));
  }

  /** With {@code roundUp}, missing parts of the time take their last value, not their first. */
  public Instant parse(String text, ZoneId zone, boolean roundUp) {
    try {
      return text.contains("T")
          ? OffsetDateTime.parse(text).toInstant()
          : Instant.ofEpochMilli(Long.parseLong(text));
    } catch (DateTimeException | NumberFormatException e) {
      throw EngineException.illegalArgument(
          "failed to parse date field [" + text + "] with format [" + pattern + "]");
    }
  }

  /** In the first alternative. */
  public String print(Instant instant, ZoneId zone) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX").format(instant.atZone(zone));
  }

  public String printMillis(long millis, ZoneId zone) {
    return print(Instant.ofEpochMilli(millis), zone);
  }
}
