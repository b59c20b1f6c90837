package dev.shardlab.bench.soak;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One client's good requests. It alone writes its documents in the shared index, so it knows what
 * every search of them must find. Their number is bounded, so the data does not grow.
 */
final class ValidClient {
  static final String INDEX = "/shared";
  static final String DEFINITION =
      "{'settings': {'number_of_shards': 4}, 'mappings': {'dynamic': false, 'properties': {'owner': {'type': 'keyword'}, 'n': {'type': 'long'}, 'kind': {'type': 'keyword'}, 'note': {'type': 'text'}}}}";

  private static final int IDS = 1000;
  private static final int LARGEST_BULK = 100;
  private static final int KINDS = 7;

  private final String name;
  private final SoakLog log;
  private final SplittableRandom random;

  /** The value of {@code n} in each document that was acknowledged. */
  private final Map<String, Long> written = new TreeMap<>();

  ValidClient(int number, SoakLog log, SplittableRandom random) {
    this.name = "client" + number;
    this.log = log;
    this.random = random;
  }

  void sendNext() {
    switch (random.nextInt(16)) {
      case 0 -> scroll();
      case 1 -> copy();
      case 2, 3 -> get();
      case 4, 5, 6, 7, 8, 9 -> write();
      default -> search();
    }
  }

  private void write() {
    List<Long> values =
        random.longs(random.nextInt(1, LARGEST_BULK), 0, 1_000_000).boxed().toList();
    String body = values.stream().map(this::item).collect(Collectors.joining());
    JsonNode answer = log.sendValid("POST " + INDEX + "/_bulk " + body);
    for (int place = 0; answer != null && place < values.size(); place++) {
      JsonNode item = answer.path("items").path(place).elements().next();
      String id = item.path("_id").asText();
      switch (item.path("result").asText()) {
        case "created", "updated", "noop" -> written.put(id, values.get(place));
        case "deleted", "not_found" -> written.remove(id);
        default -> {
          log.count("good writes refused for lack of heap");
          log.expect("refusal of a write", 429, item.path("status").asInt());
        }
      }
    }
  }

  private String item(long n) {
    String source =
        "{'owner': '%s', 'n': %d, 'kind': 'k%d', 'note': 'word%3$d of %2$d'}"
            .formatted(name, n, n % KINDS);
    String address = "{'_id': '" + anyId() + "'}}\n";
    return switch (random.nextInt(6)) {
      case 0 -> "{'delete': " + address;
      case 1 -> "{'update': " + address + "{'doc_as_upsert': true, 'doc': " + source + "}\n";
      default -> "{'index': " + address + source + "\n";
    };
  }

  private void get() {
    String id = anyId();
    JsonNode answer = log.sendValid("POST " + INDEX + "/_mget {'ids': ['" + id + "']}");
    if (answer != null) {
      log.expect(
          "document", written.getOrDefault(id, -1L), answer.at("/docs/0/_source/n").asLong(-1));
    }
  }

  private void search() {
    int kind = random.nextInt(KINDS);
    String clause =
        random.nextBoolean() ? "{'match': {'note': 'word%d'}}" : "{'term': {'kind': 'k%d'}}";
    JsonNode answer =
        afterRefresh(
            "/_search {'size': %d, 'query': {'bool': {'filter': [%s, %s]}}, 'aggs': {'k': {'terms': {'field': 'kind'}, 'aggs': {'n': {'sum': {'field': 'n'}}}}}}"
                .formatted(5 * random.nextInt(2), own(), clause.formatted(kind)));
    if (answer != null) {
      LongSummaryStatistics expected =
          written.values().stream()
              .mapToLong(n -> n)
              .filter(n -> n % KINDS == kind)
              .summaryStatistics();
      JsonNode bucket = answer.at("/aggregations/k/buckets/0");
      log.expect(
          "count and sum",
          List.of(expected.getCount(), expected.getCount(), expected.getSum()),
          List.of(
              answer.at("/hits/total/value").asLong(),
              bucket.path("doc_count").asLong(),
              bucket.at("/n/value").asLong()));
    }
  }

  private void scroll() {
    Map<String, Long> found = new TreeMap<>();
    JsonNode page = afterRefresh("/_search?scroll=1m {'size': 300, 'query': " + own() + "}");
    while (page != null) {
      page.at("/hits/hits")
          .forEach(hit -> found.put(hit.path("_id").asText(), hit.at("/_source/n").asLong()));
      String id = "{'scroll_id': '" + page.path("_scroll_id").asText() + "'}";
      if (page.at("/hits/hits").isEmpty()) {
        log.expect("scroll", written, found);
        log.send("DELETE /_search/scroll " + id);
        return;
      }
      page = log.sendValid("POST /_search/scroll " + id);
    }
  }

  private void copy() {
    if (log.sendValid("POST " + INDEX + "/_refresh") != null
        && log.sendValid(
                "POST /_reindex?refresh {'source': {'index': 'shared', 'query': %s}, 'dest': {'index': '%s'}}"
                    .formatted(own(), name))
            != null) {
      JsonNode answer = log.sendValid("GET /" + name + "/_count?ignore_unavailable");
      if (answer != null) {
        log.expect("count of a copy", written.size(), answer.path("count").asInt());
      }
    }
    log.sendValid("DELETE /" + name + "?ignore_unavailable");
  }

  private @Nullable JsonNode afterRefresh(String search) {
    return log.sendValid("POST " + INDEX + "/_refresh") == null
        ? null
        : log.sendValid("POST " + INDEX + search);
  }

  private String own() {
    return "{'term': {'owner': '" + name + "'}}";
  }

  private String anyId() {
    return name + "-" + random.nextInt(IDS);
  }
}
