package dev.shardlab.bench.tuning;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.simulation.Documents;
import dev.shardlab.bench.simulation.Server;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.json.Json;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/**
 * The indices of {@code experiments.yaml} on one server, and its rows. Closing it deletes the
 * indices.
 */
final class Experiments implements AutoCloseable {
  static final JsonNode ALL =
      Snippet.yaml(
              TextFile.read(
                  "experiments.yaml",
                  requireNonNull(Experiments.class.getResourceAsStream("experiments.yaml"))))
          .node();

  private static final byte[] NO_BODY = {};
  private static final int LARGEST_BULK = 5_000;
  private static final Instant MIDDLE_OF_THE_DATA = Instant.parse("2026-01-15T00:00:00Z");

  /**
   * The medians of a row's rounds.
   *
   * @param writeMillis of the bulk and the refresh, or NaN
   * @param hitShare of the rounds in which the row's cache had a hit, or NaN
   */
  record Reading(double searchMillis, double writeMillis, double hitShare) {}

  private final Server server;
  private final LongSupplier nanos;
  private final String prefix;
  private final Map<String, Documents> supplies = new LinkedHashMap<>();

  /**
   * @param nanos real time for a real engine, and modelled time for a simulation
   */
  Experiments(Server server, LongSupplier nanos, String prefix) {
    this.server = server;
    this.nanos = nanos;
    this.prefix = prefix;
  }

  void load(int count) {
    ALL.path("indices").forEachEntry((index, shape) -> load(index, shape, count));
  }

  /** As many rounds again warm up first. */
  Reading run(JsonNode row, int rounds) {
    String index = row.path("index").asText("plain");
    String cache = row.path("cache").asText("");

    double[] searches = new double[rounds];
    double[] writes = new double[rounds];
    int hits = 0;
    for (int round = -rounds; round < rounds; round++) {
      double write = row.has("writes") ? write(index, row.path("writes").asInt()) : Double.NaN;

      long hitsBefore = hits(index, cache);
      double search = search(index, row.path("search"), cache.equals("request_cache"));
      if (round >= 0) {
        searches[round] = search;
        writes[round] = write;
        hits += hits(index, cache) > hitsBefore ? 1 : 0;
      }
    }
    return new Reading(
        median(searches), median(writes), cache.isEmpty() ? Double.NaN : (double) hits / rounds);
  }

  @Override
  public void close() {
    supplies.keySet().forEach(index -> server.send("DELETE", path(index), NO_BODY));
  }

  private void load(String index, JsonNode shape, int count) {
    Documents documents = new Documents("weblogs", count);
    ObjectNode definition = documents.definition();
    ObjectNode settings =
        definition
            .putObject("settings")
            .put("number_of_replicas", 0)
            .put("refresh_interval", "-1")
            .put("queries.cache.enabled", false);
    shape.path("settings").forEachEntry(settings::set);
    if (shape.has("eager")) {
      definition
          .withObject("/mappings/properties/" + shape.path("eager").asText())
          .put("eager_global_ordinals", true);
    }
    server.send("PUT", path(index), Json.bytes(definition));
    supplies.put(index, documents);
    for (int left = count; left > 0; left -= LARGEST_BULK) {
      post(index, "/_bulk?filter_path=errors", documents.bulk(Math.min(left, LARGEST_BULK)));
    }
    post(index, "/_refresh", NO_BODY);
    post(index, "/_forcemerge?max_num_segments=1", NO_BODY);
    post(index, "/_refresh", NO_BODY);
  }

  private double write(String index, int count) {
    byte[] bulk = requireNonNull(supplies.get(index)).bulk(count);
    return post(index, "/_bulk?filter_path=errors", bulk) + post(index, "/_refresh", NO_BODY);
  }

  private double search(String index, JsonNode searches, boolean cached) {
    String header = "{\"request_cache\": " + cached + "}\n";
    return searches.isArray()
        ? post(
            index,
            "/_msearch",
            searches
                .valueStream()
                .map(search -> header + body(search) + "\n")
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8))
        : post(
            index,
            "/_search?allow_partial_search_results=false&request_cache=" + cached,
            body(searches).getBytes(StandardCharsets.UTF_8));
  }

  private static String body(JsonNode search) {
    long days = Duration.between(MIDDLE_OF_THE_DATA, Instant.now()).toDays();
    return Json.object()
        .put("size", 0)
        .setAll((ObjectNode) search)
        .toString()
        .replace("$AGO", Long.toString(days));
  }

  private long hits(String index, String cache) {
    return cache.isEmpty()
        ? 0
        : Json.parse(server.send("GET", path(index) + "/_stats/" + cache, NO_BODY))
            .at("/_all/total/" + cache + "/hit_count")
            .asLong();
  }

  private double post(String index, String endpoint, byte[] body) {
    long start = nanos.getAsLong();
    server.send("POST", path(index) + endpoint, body);
    return (nanos.getAsLong() - start) / 1e6;
  }

  private String path(String index) {
    return "/" + prefix + "-" + index;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
