package dev.shardlab.requests;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.input.InputException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the times in a request that came without a mapping, by their look. */
public final class TimeValues {
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
  private static final List<String> STARTS = List.of("gte", "gt", "from");
  private static final List<String> ENDS = List.of("lte", "lt", "to");

  /** Without a format, a number is a time only if it lies between the years 2001 and 2100. */
  private static final long EARLIEST_MILLIS = 1_000_000_000_000L;

  private static final long LATEST_MILLIS = 4_100_000_000_000L;

  private TimeValues() {}

  /** The ends of every range of times in a search's query. */
  public static List<JsonNode> inQuery(JsonNode search) {
    return timeRanges(search).stream()
        .map(Map.Entry::getValue)
        .flatMap(range -> Stream.concat(STARTS.stream(), ENDS.stream()).map(range::path))
        .filter(JsonNode::isValueNode)
        .toList();
  }

  /** The first field that a search's query takes a range of times of. */
  public static Optional<String> field(JsonNode search) {
    return timeRanges(search).stream().map(Map.Entry::getKey).findFirst();
  }

  /** The same search over the viewer's range, if the viewer has one. */
  static PanelSearch within(Viewer viewer, PanelSearch search) {
    if (!viewer.overridesRange()) {
      return search;
    }
    ObjectNode body = search.body().deepCopy();
    move(body, viewer, viewer.from(), STARTS, "min");
    move(body, viewer, viewer.to(), ENDS, "max");
    return search.withBody(body);
  }

  static boolean isTime(JsonNode value, String format) {
    String text = value.asText();
    if (text.startsWith("now") || DATE.matcher(text).matches()) {
      return true;
    }
    long number = value.asLong();
    return number > 0
        && !value.isBoolean()
        && (format.contains("epoch_") || (number >= EARLIEST_MILLIS && number <= LATEST_MILLIS));
  }

  static long millisOf(JsonNode time, String format) {
    return time.asLong() > 0
        ? time.asLong() * (format.contains("epoch_second") ? 1_000 : 1)
        : millisOf(time.asText());
  }

  /** Only for comparing with other times of the same file. It is 0 if the text is no time. */
  static long millisOf(String time) {
    try {
      return TimeRange.parse(time, Instant.EPOCH, false, ZoneOffset.UTC).toEpochMilli();
    } catch (InputException | ArithmeticException e) {
      return 0;
    }
  }

  private static void move(
      ObjectNode body, Viewer viewer, @Nullable String end, List<String> keys, String bound) {
    if (end == null) {
      return;
    }
    Instant time =
        TimeRange.parse(
            end,
            viewer.now(),
            bound.equals("max"),
            requireNonNullElse(viewer.zone(), ZoneOffset.UTC));
    for (Map.Entry<String, ObjectNode> entry : timeRanges(body)) {
      ObjectNode range = entry.getValue();
      String format = range.path("format").asText("epoch_millis");
      range.remove(keys);
      range
          .put(keys.get(0), TimeRange.print(time))
          .put(
              "format",
              format.contains("strict_date_optional_time")
                  ? format
                  : "strict_date_optional_time||" + format);
    }
    for (JsonNode histogram : body.findValues("date_histogram")) {
      for (String key : List.of("extended_bounds", "hard_bounds")) {
        if (histogram.path(key) instanceof ObjectNode bounds) {
          bounds.put(bound, time.toEpochMilli());
        }
      }
    }
  }

  private static List<Map.Entry<String, ObjectNode>> timeRanges(JsonNode search) {
    List<Map.Entry<String, ObjectNode>> ranges = new ArrayList<>();
    for (JsonNode range : search.path("query").findValues("range")) {
      range.forEachEntry(
          (field, bounds) -> {
            if (bounds instanceof ObjectNode ends
                && Stream.concat(STARTS.stream(), ENDS.stream())
                    .anyMatch(key -> isTime(ends.path(key), ends.path("format").asText()))) {
              ranges.add(Map.entry(field, ends));
            }
          });
    }
    return ranges;
  }
}
