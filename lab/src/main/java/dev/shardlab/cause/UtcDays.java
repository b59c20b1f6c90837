package dev.shardlab.cause;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.text.Words;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Histograms of days or longer that have no {@code time_zone}, and so cut at midnight UTC. */
final class UtcDays {
  private static final Pattern DAYS_OR_LONGER =
      Pattern.compile("day|week|month|quarter|year|\\d+[dwMqy]|24h");
  private static final List<String> INTERVALS =
      List.of("calendar_interval", "fixed_interval", "interval");
  private static final List<String> FURTHEST_ZONES = List.of("+12:00", "-12:00");

  private final CountingSearch counts;
  private final @Nullable ZoneId zone;

  /**
   * @param zone the user's, if it is known
   */
  UtcDays(CountingSearch counts, @Nullable ZoneId zone) {
    this.counts = counts;
    this.zone = zone;
  }

  Stream<Supplier<Optional<Cause>>> find(List<PlacedAggregation> aggregations) {
    return aggregations.stream()
        .filter(each -> each.outline().kind().matches("date_histogram|composite"))
        .flatMap(
            each ->
                each.outline()
                    .sources()
                    .filter(UtcDays::cutsInUtc)
                    .map(source -> find(each, source)));
  }

  private static boolean cutsInUtc(JsonNode options) {
    return options.has("field")
        && !options.has("time_zone")
        && !options.has("offset")
        && INTERVALS.stream()
            .anyMatch(name -> DAYS_OR_LONGER.matcher(options.path(name).asText()).matches());
  }

  private Supplier<Optional<Cause>> find(PlacedAggregation histogram, JsonNode written) {
    ObjectNode options =
        written
            .<ObjectNode>deepCopy()
            .retain(INTERVALS)
            .put("field", written.path("field").asText());
    Function<ObjectNode, Supplier<JsonNode>> ask =
        own ->
            counts.ask(
                histogram.scope(),
                "date_histogram",
                own.put("format", "uuuu-MM-dd").put("min_doc_count", 1));
    Supplier<JsonNode> inUtc = ask.apply(options.deepCopy());
    List<Supplier<JsonNode>> elsewhere =
        (zone == null ? FURTHEST_ZONES : List.of(zone.getId()))
            .stream().map(id -> ask.apply(options.deepCopy().put("time_zone", id))).toList();
    ObjectNode byDay = options.deepCopy().retain("field").put("calendar_interval", "day");
    Supplier<JsonNode> days = ask.apply(byDay.deepCopy());
    Supplier<JsonNode> daysAMomentLater = ask.apply(byDay.put("offset", "+1ms"));
    return () -> {
      long all =
          inUtc
              .get()
              .path("buckets")
              .valueStream()
              .mapToLong(bucket -> bucket.path("doc_count").asLong())
              .sum();
      long moved =
          elsewhere.stream().mapToLong(other -> moved(inUtc.get(), other.get())).max().orElse(0);
      // Dates without a time of day all lie at midnight UTC, and belong where they are.
      if (moved == 0 || moved(days.get(), daysAMomentLater.get()) == all) {
        return Optional.empty();
      }
      return Optional.of(
          new Cause(
              Cause.Kind.UTC_DAYS,
              "%s has no time_zone, so its days start at midnight UTC. In %s %s of %s would be in another bucket."
                  .formatted(
                      histogram.name(),
                      zone == null ? "other zones, up to" : zone + ",",
                      Words.number((double) moved),
                      Words.count(all, "document")),
              Json.object()
                  .put("aggregation", histogram.name())
                  .put("documents", moved)
                  .put("of", all)
                  .put("time_zone", zone == null ? null : zone.getId())));
    };
  }

  /** The documents between each boundary of one histogram and the same boundary of the other. */
  private static long moved(JsonNode histogram, JsonNode other) {
    SortedMap<String, Long> surplus = new TreeMap<>();
    histogram
        .path("buckets")
        .forEach(
            bucket ->
                surplus.merge(
                    bucket.path("key_as_string").asText(),
                    bucket.path("doc_count").asLong(),
                    Long::sum));
    other
        .path("buckets")
        .forEach(
            bucket ->
                surplus.merge(
                    bucket.path("key_as_string").asText(),
                    -bucket.path("doc_count").asLong(),
                    Long::sum));
    long moved = 0;
    long carried = 0;
    for (long count : surplus.values()) {
      carried += count;
      moved += Math.abs(carried);
    }
    return moved;
  }
}
