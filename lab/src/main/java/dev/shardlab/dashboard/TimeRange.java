package dev.shardlab.dashboard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.time.DateFormat;
import dev.shardlab.time.DateMath;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The times that a panel shows, both ends included. */
public record TimeRange(Instant from, Instant to, ZoneId zone) {
  private static final DateTimeFormatter MILLISECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** As Kibana 5 and 6 saved a time. */
  private static final Pattern OF_JAVASCRIPT =
      Pattern.compile("\\w{3} (\\w{3} \\d\\d \\d{4} [\\d:]{8}) GMT([-+]\\d{4}).*");

  private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

  public TimeRange {
    if (from.isBefore(EARLIEST) || to.isAfter(LATEST)) {
      throw new InputException("the time range must lie between the years 1 and 9999");
    }
    if (from.isAfter(to)) {
      throw new InputException("the time range starts at " + from + ", after its end at " + to);
    }
  }

  /**
   * Reads a date, milliseconds since 1970, or date math. As in the tools, a day means its start.
   */
  public static Instant parse(String text, Instant now, boolean isEnd, ZoneId zone) {
    String time = text.strip().replaceFirst("(?<=^\\d{4}-\\d\\d-\\d\\d) ", "T");
    try {
      Matcher old = OF_JAVASCRIPT.matcher(time);
      if (old.matches()) {
        return DateFormat.of("MMM dd yyyy HH:mm:ss Z")
            .parse(old.group(1) + " " + old.group(2), zone, false);
      }
      return DateMath.parse(
          time,
          DateFormat.of(DateFormat.DEFAULT_PATTERN),
          now::toEpochMilli,
          isEnd && time.contains("/"),
          zone);
    } catch (EngineException e) {
      throw new InputException(
          InputException.quote(text)
              + " is not a time such as 2026-03-01, 2026-03-01T08:00:00Z or now-7d");
    }
  }

  public static String print(Instant time) {
    return MILLISECONDS.format(time);
  }

  public long millis() {
    return to.toEpochMilli() - from.toEpochMilli();
  }

  public TimeRange earlierBy(long millis) {
    return new TimeRange(from.minusMillis(millis), to.minusMillis(millis), zone);
  }

  /** The name that requests give the zone. */
  public String zoneName() {
    return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }

  public ObjectNode extendedBounds() {
    return Json.object().put("min", from.toEpochMilli()).put("max", to.toEpochMilli());
  }
}
