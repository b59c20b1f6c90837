package dev.shardlab.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.json.Json;
import dev.shardlab.requests.TimeValues;
import dev.shardlab.text.JsonNumbers;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Why a panel's searches miss the shard request cache, and what would help. A refresh of a shard
 * empties its entries whatever the request, so every share here is the most that can be reached.
 *
 * @param hitShare of the searches as they are; NaN where it is not known how they recur
 * @param hitShareIfRounded by the step that times would be rounded to. Empty if that is no help.
 */
public record CacheMiss(
    Reason reason, double hitShare, SortedMap<Duration, Double> hitShareIfRounded) {
  private static final List<Duration> STEPS =
      List.of(Duration.ofMinutes(1), Duration.ofMinutes(10), Duration.ofHours(1));

  public enum Reason {
    ASKS_FOR_HITS("size is not 0"),
    RANDOM_SCRIPT("a script draws random numbers"),
    USES_NOW("the range uses now, rounded or not"),
    SLIDING_RANGE("the time range slides"),
    SLIDING_BOUNDS("the time range and extended_bounds slide"),
    OTHER_VALUES("the values in the query differ");

    private final String description;

    Reason(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Null if nothing keeps its searches from the cache. */
  static @Nullable CacheMiss of(Panel panel) {
    if (panel.searches().isEmpty()) {
      return null;
    }
    List<JsonNode> bodies = panel.searches().stream().<JsonNode>map(PanelSearch::body).toList();
    if (bodies.stream().anyMatch(body -> body.path("size").asInt(10) != 0)) {
      return new CacheMiss(Reason.ASKS_FOR_HITS, 0, new TreeMap<>());
    }
    if (bodies.stream()
        .anyMatch(body -> body.findValues("script").toString().contains("Math.random"))) {
      return new CacheMiss(Reason.RANDOM_SCRIPT, 0, new TreeMap<>());
    }
    List<JsonNode> times =
        bodies.stream().flatMap(body -> TimeValues.inQuery(body).stream()).toList();
    boolean usesNow = times.stream().anyMatch(time -> time.asText().startsWith("now"));
    Reason sliding =
        usesNow
            ? Reason.USES_NOW
            : bodies.stream()
                    .flatMap(body -> body.findValues("date_histogram").stream())
                    .anyMatch(histogram -> histogram.has("extended_bounds"))
                ? Reason.SLIDING_BOUNDS
                : Reason.SLIDING_RANGE;
    if (panel.recurrence() instanceof Recurrence.Recorded log) {
      return ofLog(log, sliding, !times.isEmpty());
    }
    if (panel.recurrence() instanceof Recurrence.Reloaded saved
        && !times.isEmpty()
        && (slides(saved.from()) || slides(saved.to()))) {
      SortedMap<Duration, Double> ifRounded = new TreeMap<>();
      for (Duration step : STEPS) {
        ifRounded.put(
            step,
            saved.refresh().isZero()
                ? Double.NaN
                : Math.max(0, 1 - (double) saved.refresh().toMillis() / (double) step.toMillis()));
      }
      return new CacheMiss(sliding, 0, ifRounded);
    }
    return usesNow ? new CacheMiss(sliding, 0, new TreeMap<>()) : null;
  }

  /** The first search of a shape misses in any case. */
  private static @Nullable CacheMiss ofLog(
      Recurrence.Recorded log, Reason sliding, boolean hasTimes) {
    if (sliding != Reason.USES_NOW && log.repeats() == log.searches() - 1) {
      return null;
    }
    SortedMap<Duration, Double> ifRounded = new TreeMap<>();
    if (hasTimes
        && log.repeatsIfRounded().values().stream().anyMatch(repeats -> repeats > log.repeats())) {
      log.repeatsIfRounded()
          .forEach(
              (step, repeats) -> ifRounded.put(step, (double) repeats / (double) log.searches()));
    }
    boolean byTime = sliding == Reason.USES_NOW || !log.differInValues() || !ifRounded.isEmpty();
    return new CacheMiss(
        byTime ? sliding : Reason.OTHER_VALUES,
        (double) log.repeats() / (double) log.searches(),
        ifRounded);
  }

  private static boolean slides(String time) {
    return time.startsWith("now") && !time.contains("/");
  }

  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("reason", reason.toString())
            .put("text", reason.description())
            .put("hit_rate", hitShare);
    ObjectNode rounded = json.putObject("hit_rate_if_rounded");
    hitShareIfRounded.forEach(
        (step, share) ->
            rounded.set(TimeSpan.ofMillis(step.toMillis()).toString(), JsonNumbers.of(share)));
    return json;
  }
}
