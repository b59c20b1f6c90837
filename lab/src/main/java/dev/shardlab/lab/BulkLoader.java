package dev.shardlab.lab;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.InputDocument;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Progress;
import dev.shardlab.json.Json;
import dev.shardlab.operation.BulkResponse;
import dev.shardlab.shard.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Sends a data set to an index in batches. The cluster indexes one while the next is read. */
final class BulkLoader {
  private static final int BATCH_DOCUMENTS = 10_000;
  private static final int BATCH_BYTES = 8 << 20;

  private final List<String> indices;
  private final Dataset data;
  private final Executor background;
  private CompletableFuture<Cluster> previous;
  private List<Write> writes = new ArrayList<>();
  private long[] lines = new long[BATCH_DOCUMENTS];
  private long bytes;
  private long count;

  /**
   * @param indices one for all documents, or those that a dump names
   * @param ready completes when they exist
   */
  BulkLoader(
      List<String> indices, Dataset data, CompletableFuture<Cluster> ready, Executor background) {
    this.indices = indices;
    this.data = data;
    this.previous = ready;
    this.background = background;
  }

  /** Returns how many documents were sent. */
  long run(Progress progress) {
    data.forEach(this::add, progress);
    send();
    Lab.await(previous);
    return count;
  }

  private void add(InputDocument document) {
    String index = indices.size() == 1 ? indices.get(0) : document.index();
    if (index == null) {
      throw data.at(document.line())
          .error("this document has no _index, where the others name several");
    }
    byte[] source = Json.bytes(document.fields());
    lines[writes.size()] = document.line();
    writes.add(
        Write.index(
            index,
            document.id() != null ? document.id() : Long.toString(count),
            document.routing(),
            source));
    count++;
    bytes += source.length;
    if (writes.size() == BATCH_DOCUMENTS || bytes > BATCH_BYTES) {
      send();
    }
  }

  private void send() {
    if (writes.isEmpty()) {
      return;
    }
    Cluster cluster = Lab.await(previous);
    List<Write> batch = writes;
    long[] batchLines = lines;
    previous =
        CompletableFuture.supplyAsync(
            () -> {
              requireIndexed(cluster.bulk(batch), batchLines);
              return cluster;
            },
            background);
    writes = new ArrayList<>();
    lines = new long[BATCH_DOCUMENTS];
    bytes = 0;
  }

  private void requireIndexed(BulkResponse response, long[] batchLines) {
    EngineException refusal = response.firstFailure();
    if (refusal != null) {
      Place place = data.at(batchLines[response.firstRefused()]);
      throw InputException.isCausedByInput(refusal)
          ? place.error(InputException.reason(refusal))
          : refusal;
    }
  }
}
