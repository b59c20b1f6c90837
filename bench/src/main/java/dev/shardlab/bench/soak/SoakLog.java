package dev.shardlab.bench.soak;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Server;
import dev.shardlab.rest.RestResponse;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends the clients' requests, counts their outcomes, and records faults. */
final class SoakLog {
  private static final int LONGEST_FAULT = 400;

  /** One item or shard can meet a defect within a response that succeeds. */
  private static final Pattern DEFECT = Pattern.compile("\"status\":500|\\.java:\\d+\\)");

  private final URI url;
  private final Server server;
  private final Map<String, Long> counts = new ConcurrentSkipListMap<>();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();

  SoakLog(URI url) {
    this.url = url;
    this.server = Server.at(url);
  }

  URI url() {
    return url;
  }

  /** Takes a method, a target and perhaps a body, with single quotes for double. */
  RestResponse send(String request) {
    String[] parts = request.replace('\'', '"').split(" ", 3);
    return send(
        parts[0], parts[1], (parts.length > 2 ? parts[2] : "").getBytes(StandardCharsets.UTF_8));
  }

  RestResponse send(String method, String target, byte[] body) {
    RestResponse response = server.send(method, target, body);
    count("answers with status " + response.status());
    if (response.status() == 500 || DEFECT.matcher(response.text()).find()) {
      fault(method + " " + target + " met a defect: " + response.text());
    }
    return response;
  }

  /** The answer to a good request, or null if the server had no room for all of it and said so. */
  @Nullable JsonNode sendValid(String request) {
    RestResponse response = send(request);
    JsonNode answer = response.json();
    if (response.status() < 300
        && answer.at("/_shards/failed").asInt() == 0
        && !answer.path("timed_out").asBoolean()) {
      return answer;
    }
    count("good requests refused for lack of heap");
    if (!response.text().contains("circuit_breaking_exception")) {
      fault("a good request failed: " + response.text() + " for " + request);
    }
    return null;
  }

  void expect(String what, Object expected, Object found) {
    count("answers checked");
    if (!expected.equals(found)) {
      fault("a wrong " + what + ": " + found + " for " + expected);
    }
  }

  void count(String event) {
    counts.merge(event, 1L, Long::sum);
  }

  void fault(String description) {
    faults.add(description.substring(0, Math.min(description.length(), LONGEST_FAULT)));
  }

  Map<String, Long> counts() {
    return counts;
  }

  List<String> faults() {
    return List.copyOf(faults);
  }
}
