package dev.shardlab.requests;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.LongArrayList;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.dashboard.PanelSearch;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Hashes that tell whether two searches are the same, or differ only in their times or values. */
final class Fingerprint {
  private static final Set<String> QUERIES =
      Set.of("query", "filter", "filters", "post_filter", "background_filter");
  private static final Set<String> BOUNDS =
      Set.of("range", "extended_bounds", "hard_bounds", "ranges");

  /** Inside a query, these name what is searched. All else there is a value. */
  private static final Set<String> NAMES = Set.of("field", "fields", "default_field", "path");

  /** Outside a query, these differ from one search to the next. */
  private static final Set<String> VALUES =
      Set.of(
          "extended_bounds",
          "hard_bounds",
          "after",
          "search_after",
          "from",
          "params",
          "timeout",
          "stats");

  private static final Pattern LUCENE_VALUE =
      Pattern.compile(":\\s*+(?:\"[^\"]*+\"|\\([^()]*+\\)|[\\[{][^\\[\\]{}]*+[\\]}]|[^\\s()]++)");

  private final LongArrayList times = new LongArrayList();
  private final long sentMillis;
  private long shape;
  private long withoutTimes;
  private boolean usesNow;

  /** Of all searches of a panel. */
  Fingerprint(List<PanelSearch> searches, long sentMillis) {
    this.sentMillis = sentMillis;
    for (PanelSearch search : searches) {
      shape = mix(shape, shapeOf("", search.body(), false, false));
      withoutTimes = mix(withoutTimes, hashWithoutTimes(search.body(), false, ""));
    }
  }

  static long hash(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }

  static long mix(long first, long second) {
    return BitMixer.mix64(31 * first + second + 1);
  }

  long shape() {
    return shape;
  }

  long withoutTimes() {
    return withoutTimes;
  }

  int timeCount() {
    return times.size();
  }

  boolean usesNow() {
    return usesNow;
  }

  /** Of the whole search, with its times rounded down to this step. */
  long rounded(long stepMillis) {
    long hash = withoutTimes;
    for (int i = 0; i < times.size(); i++) {
      hash = mix(hash, Math.floorDiv(times.get(i), stepMillis));
    }
    return hash;
  }

  private static long shapeOf(String key, JsonNode node, boolean inQuery, boolean isValue) {
    long hash = 0;
    if (node.isObject()) {
      boolean namesAggregations = !inQuery && (key.equals("aggs") || key.equals("aggregations"));
      for (Map.Entry<String, JsonNode> entry : node.properties()) {
        String name = entry.getKey();
        // A shard drops these from a range that it has rewritten.
        if (!(inQuery && (name.equals("format") || name.equals("time_zone")))) {
          boolean opensQuery = !namesAggregations && QUERIES.contains(name);
          boolean holdsValue = !namesAggregations && VALUES.contains(name);
          hash +=
              mix(
                  hash(name),
                  shapeOf(
                      key.equals("query_string") ? "query_string." + name : name,
                      entry.getValue(),
                      inQuery || opensQuery,
                      isValue || holdsValue));
        }
      }
      return hash;
    }
    if (node.isArray()) {
      // A list of values has the same shape at any length.
      return node.valueStream()
          .mapToLong(element -> shapeOf(key, element, inQuery, isValue))
          .distinct()
          .reduce(1, Fingerprint::mix);
    }
    if (key.equals("query_string.query")) {
      return hash(
          node.asText().contains(":") ? LUCENE_VALUE.matcher(node.asText()).replaceAll(":") : "");
    }
    return isValue || (inQuery && !NAMES.contains(key.replace("query_string.", "")))
        ? 0
        : hash(node.asText());
  }

  private long hashWithoutTimes(JsonNode node, boolean inBounds, String format) {
    long hash = 0;
    if (node.isObject()) {
      for (Map.Entry<String, JsonNode> entry : node.properties()) {
        String name = entry.getKey();
        if (!(inBounds && (name.equals("format") || name.equals("time_zone")))) {
          hash +=
              mix(
                  hash(name),
                  hashWithoutTimes(
                      entry.getValue(),
                      inBounds || BOUNDS.contains(name),
                      node.path("format").asText("")));
        }
      }
    } else if (node.isArray()) {
      for (JsonNode element : node) {
        hash = mix(hash, hashWithoutTimes(element, inBounds, format));
      }
    } else if (inBounds && TimeValues.isTime(node, format)) {
      boolean isNow = node.asText().startsWith("now");
      usesNow |= isNow;
      times.add(isNow ? sentMillis : TimeValues.millisOf(node, format));
      hash = isNow ? hash(node.asText()) : 0;
    } else if (!node.isNull()) {
      hash = hash(node.asText());
    }
    return hash;
  }
}
