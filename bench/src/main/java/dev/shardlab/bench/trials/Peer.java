package dev.shardlab.bench.trials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** A real engine, on which only indices of the caller's own are touched. */
record Peer(URI url, HttpClient client) {
  private static final int BULK_DOCUMENTS = 5_000;
  private static final int BULKS_AT_ONCE = 2;

  static Peer at(URI url) {
    return new Peer(url, HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());
  }

  /** Fails if the index exists, so that nobody else's is filled or deleted. */
  void create(String index, IndexDefinition definition, int shards) {
    ObjectNode body = definition.withShards(shards).body();
    body.withObjectProperty("settings").put("index.number_of_replicas", 0);
    send("PUT", "/" + index, body.toString());
  }

  /** Indexes a file of one document a line under generated ids, and refreshes. */
  void load(String index, Path file) throws IOException {
    Deque<CompletableFuture<JsonNode>> sent = new ArrayDeque<>();
    try (InputStream raw = Files.newInputStream(file);
        BufferedReader lines =
            new BufferedReader(
                new InputStreamReader(
                    file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw,
                    StandardCharsets.UTF_8))) {
      for (String bulk = nextBulk(lines); !bulk.isEmpty(); bulk = nextBulk(lines)) {
        if (sent.size() == BULKS_AT_ONCE) {
          sent.remove().join();
        }
        sent.add(submit("POST", "/" + index + "/_bulk?filter_path=errors", bulk));
      }
    }
    sent.forEach(CompletableFuture::join);
    send("POST", "/" + index + "/_refresh", "");
  }

  void delete(String index) {
    send("DELETE", "/" + index, "");
  }

  JsonNode send(String method, String target, String body) {
    return submit(method, target, body).join();
  }

  private static String nextBulk(BufferedReader lines) {
    return lines
        .lines()
        .limit(BULK_DOCUMENTS)
        .map(line -> "{\"index\":{}}\n" + line + "\n")
        .collect(Collectors.joining());
  }

  private CompletableFuture<JsonNode> submit(String method, String target, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(url.resolve(target))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .header("Content-Type", "application/json")
            .timeout(Duration.ofMinutes(2))
            .build();
    return client
        .sendAsync(request, HttpResponse.BodyHandlers.ofString())
        .thenApply(
            response -> {
              JsonNode answer = Json.parse(response.body());
              if (response.statusCode() != 200
                  || answer.path("errors").asBoolean()
                  || !answer.path("failures").isEmpty()) {
                throw new IllegalStateException(
                    method + " " + request.uri() + " failed: " + answer);
              }
              return answer;
            });
  }
}
