package dev.shardlab.bench.trials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.support.Server;
import dev.shardlab.input.IndexDefinition;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.lucene.util.IOUtils;

/** A real engine, on which only indices of the caller's own are touched. */
record Peer(Server server) {
  static final int BULK_DOCUMENTS = 5_000;
  private static final int BULKS_AT_ONCE = 2;

  /** Fails if the index exists, so that nobody else's is filled or deleted. */
  void create(String index, IndexDefinition definition, int shards) {
    ObjectNode body = definition.withShards(shards).body();
    body.withObjectProperty("settings")
        .put("index.number_of_replicas", 0)
        .put("index.refresh_interval", -1);
    send("PUT", "/" + index, body.toString());
  }

  /** The bodies that index a file of one document a line under generated ids. Close the stream. */
  static Stream<String> bulks(Path file, int documents) throws IOException {
    InputStream raw = Files.newInputStream(file);
    BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw,
                StandardCharsets.UTF_8));
    return Stream.generate(() -> nextBulk(lines, documents))
        .takeWhile(bulk -> !bulk.isEmpty())
        .onClose(() -> IOUtils.closeWhileHandlingException(lines));
  }

  void load(String index, Stream<String> bulks) {
    Deque<CompletableFuture<JsonNode>> sent = new ArrayDeque<>();
    bulks.forEachOrdered(
        bulk -> {
          if (sent.size() == BULKS_AT_ONCE) {
            sent.remove().join();
          }
          sent.add(
              CompletableFuture.supplyAsync(
                  () -> send("POST", "/" + index + "/_bulk?filter_path=errors", bulk)));
        });
    sent.forEach(CompletableFuture::join);
    send("POST", "/" + index + "/_refresh", "");
  }

  void delete(String index) {
    send("DELETE", "/" + index, "");
  }

  JsonNode send(String method, String target, String body) {
    JsonNode answer = server.require(method, target, body).json();
    if (answer.path("errors").asBoolean()) {
      throw new IllegalStateException(method + " " + server + target + " failed: " + answer);
    }
    return answer;
  }

  private static String nextBulk(BufferedReader lines, int documents) {
    return lines
        .lines()
        .limit(documents)
        .map(line -> "{\"index\":{}}\n" + line + "\n")
        .collect(Collectors.joining());
  }
}
