package dev.shardlab.cluster;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.NodeNames;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The unanswered requests of all clients, which are failed when their node or the cluster stops.
 */
final class PendingRequests {
  private record Waiting(int node, CompletableFuture<?> result) {}

  private final Map<Long, Waiting> unanswered = new ConcurrentSkipListMap<>();
  private final AtomicLong requestCount = new AtomicLong();
  private final AtomicInteger waitingCount = new AtomicInteger();
  private volatile @Nullable EngineException closed;

  static EngineException stopped(String what) {
    return new EngineException(503, "node_closed_exception", what + " has stopped");
  }

  <R> CompletableFuture<R> open(int node) {
    CompletableFuture<R> result = new CompletableFuture<>();
    long number = requestCount.getAndIncrement();
    unanswered.put(number, new Waiting(node, result));
    waitingCount.incrementAndGet();
    var unused =
        result.whenComplete(
            (value, error) -> {
              unanswered.remove(number);
              waitingCount.decrementAndGet();
            });
    if (closed != null) {
      close(closed);
    }
    return result;
  }

  /** Whether at most one caller waits. */
  boolean isAlone() {
    return waitingCount.get() <= 1;
  }

  void disconnect(int node) {
    for (Waiting waiting : unanswered.values()) {
      if (waiting.node() == node) {
        waiting.result().completeExceptionally(stopped("[" + NodeNames.of(node) + "]"));
      }
    }
  }

  void close() {
    close(stopped("the cluster"));
  }

  void close(EngineException why) {
    closed = why;
    unanswered.values().forEach(waiting -> waiting.result().completeExceptionally(why));
  }
}
