package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Server;
import dev.shardlab.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Shardlab or a real engine, at a URL. Closing it deletes its indices, unless they are kept. */
final class HttpContender implements Contender, Closeable {
  ;

  private final String name;
  private final Server server;
  private final boolean keepsIndices;
  private final List<RaceIndex> created = new ArrayList<>();

  HttpContender(String name, URI url, boolean keepsIndices) {
    this.name = name;
    this.server = Server.at(url);
    this.keepsIndices = keepsIndices;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean needs(RaceIndex index) {
    return !keepsIndices || count(index) != index.liveDocuments();
  }

  @Override
  public double load(RaceIndex index, BulkFiles bulks) {
    server.send("DELETE", index.path(), "");
    server.require("PUT", index.path(), Json.bytes(index.definition()));
    created.add(index);
    Queue<Path> waiting = new ConcurrentLinkedQueue<>(bulks.files());
    long start = System.nanoTime();
    if (index.churns()) {
      sendAll(waiting, index.path() + "/_bulk?filter_path=errors&refresh=true");
    } else {
      Runnable client = () -> sendAll(waiting, index.path() + "/_bulk?filter_path=errors");
      CompletableFuture<Void> secondClient = CompletableFuture.runAsync(client);
      client.run();
      secondClient.join();
      server.require("POST", index.path() + "/_refresh", "");
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (!index.churns()) {
      server.require("POST", index.path() + "/_forcemerge?max_num_segments=1", "");
      server.require("POST", index.path() + "/_refresh", "");
    }
    if (count(index) != index.liveDocuments()) {
      throw new IllegalStateException(
          "%s holds %d documents in %s, not %d"
              .formatted(name, count(index), index.path(), index.liveDocuments()));
    }
    return seconds;
  }

  @Override
  public Optional<Entry> prepare(RaceSearch search) {
    String target = search.index().path() + "/_search?request_cache=false";
    byte[] body = Json.bytes(search.body());
    JsonNode answer = server.send("POST", target, body).json();
    return answer.has("error") || answer.at("/_shards/failed").asInt() > 0
        ? Optional.empty()
        : Optional.of(new Entry(answer, () -> server.require("POST", target, body)));
  }

  @Override
  public void close() {
    if (!keepsIndices) {
      created.forEach(index -> server.require("DELETE", index.path(), ""));
    }
  }

  private int count(RaceIndex index) {
    return server.send("GET", index.path() + "/_count", "").json().path("count").asInt();
  }

  private void sendAll(Queue<Path> waiting, String target) {
    try {
      for (Path file = waiting.poll(); file != null; file = waiting.poll()) {
        server.require("POST", target, Files.readAllBytes(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
