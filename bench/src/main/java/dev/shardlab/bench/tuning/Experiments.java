package dev.shardlab.bench.tuning;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.GeneratedDocuments;
import dev.shardlab.bench.support.GeneratedIndices;
import dev.shardlab.bench.support.Server;
import dev.shardlab.json.Json;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The indices of {@code experiments.yaml} on one server, and its rows. Closing it deletes the
 * indices.
 */
final class Experiments implements AutoCloseable {
  static final JsonNode ALL = Benchmarks.yaml(Experiments.class, "experiments.yaml");

  ;

  private static final Instant MIDDLE_OF_THE_DATA = Instant.parse("2026-01-15T00:00:00Z");

  /**
   * The medians of a row's rounds.
   *
   * @param writeMillis of the bulk and the refresh, or NaN
   * @param hitShare of the rounds in which the row's cache had a hit, or NaN
   */
  record Reading(double searchMillis, double writeMillis, double hitShare) {}

  private final GeneratedIndices indices;
  private final LongSupplier nanos;

  /**
   * @param nanos real time for a real engine, and modelled time for a simulation
   */
  Experiments(Server server, LongSupplier nanos, String prefix) {
    this.indices = new GeneratedIndices(server, prefix);
    this.nanos = nanos;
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
        StatUtils.percentile(searches, 50),
        StatUtils.percentile(writes, 50),
        cache.isEmpty() ? Double.NaN : (double) hits / rounds);
  }

  @Override
  public void close() {
    indices.close();
  }

  private void load(String index, JsonNode shape, int count) {
    GeneratedDocuments documents = new GeneratedDocuments("weblogs", count);
    ObjectNode definition = GeneratedIndices.definition(documents);
    ObjectNode settings = definition.withObjectProperty("settings");
    shape.path("settings").forEachEntry(settings::set);
    if (shape.has("eager")) {
      definition
          .withObject("/mappings/properties/" + shape.path("eager").asText())
          .put("eager_global_ordinals", true);
    }
    indices.create(index, definition, documents);
    indices.write(index, count);
    post(index, "/_refresh");
    post(index, "/_forcemerge?max_num_segments=1");
    post(index, "/_refresh");
  }

  private double write(String index, int count) {
    byte[] bulk = indices.nextBulk(index, count);
    return post(index, "/_bulk?filter_path=errors", bulk) + post(index, "/_refresh");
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
        : indices
            .send("GET", index, "/_stats/" + cache)
            .json()
            .at("/_all/total/" + cache + "/hit_count")
            .asLong();
  }

  private double post(String index, String endpoint, byte... body) {
    long start = nanos.getAsLong();
    indices.send("POST", index, endpoint, body);
    return (nanos.getAsLong() - start) / 1e6;
  }
}
