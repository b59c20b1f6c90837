package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.http.Http;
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
  private static final byte[] NO_BODY = {};

  private final String name;
  private final URI url;
  private final boolean keepsIndices;
  private final List<Index> created = new ArrayList<>();

  HttpContender(String name, URI url, boolean keepsIndices) {
    this.name = name;
    this.url = url;
    this.keepsIndices = keepsIndices;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean needs(Index index) {
    return !keepsIndices || count(index) != index.liveDocuments();
  }

  @Override
  public double load(Index index, Bulks bulks) {
    send("DELETE", index.path(), NO_BODY);
    demand("PUT", index.path(), Json.bytes(index.definition()));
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
      demand("POST", index.path() + "/_refresh", NO_BODY);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (!index.churns()) {
      demand("POST", index.path() + "/_forcemerge?max_num_segments=1", NO_BODY);
      demand("POST", index.path() + "/_refresh", NO_BODY);
    }
    if (count(index) != index.liveDocuments()) {
      throw new IllegalStateException(
          "%s holds %d documents in %s, not %d"
              .formatted(name, count(index), index.path(), index.liveDocuments()));
    }
    return seconds;
  }

  @Override
  public Optional<Entry> enter(Search search) {
    String target = search.index().path() + "/_search?request_cache=false";
    byte[] body = Json.bytes(search.body());
    JsonNode answer = Json.parse(send("POST", target, body).body());
    return answer.has("error") || answer.at("/_shards/failed").asInt() > 0
        ? Optional.empty()
        : Optional.of(new Entry(answer, () -> demand("POST", target, body)));
  }

  @Override
  public void close() {
    if (!keepsIndices) {
      created.forEach(index -> demand("DELETE", index.path(), NO_BODY));
    }
  }

  private int count(Index index) {
    return Json.parse(send("GET", index.path() + "/_count", NO_BODY).body()).path("count").asInt();
  }

  private void sendAll(Queue<Path> waiting, String target) {
    try {
      for (Path file = waiting.poll(); file != null; file = waiting.poll()) {
        demand("POST", target, Files.readAllBytes(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void demand(String method, String target, byte[] body) {
    Http.demand(url, method, target, body);
  }

  private Http.Response send(String method, String target, byte[] body) {
    return Http.send(url, method, target, body);
  }
}
