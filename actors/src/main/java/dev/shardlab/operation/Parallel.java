package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.memory.HeapFull;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Runs operations side by side, a bounded number at a time. One that fails does not stop the rest,
 * as in {@code _msearch} and {@code _mget}.
 */
public record Parallel<R>(List<Operation<R>> operations, int maxConcurrent)
    implements Operation<List<Attempt<R>>> {
  /** Enough to keep the searchers busy, and far from filling their queue. */
  public static final int SEARCHES_AT_ONCE = 8;

  @Override
  public CompletableFuture<List<Attempt<R>>> run(Session session) {
    SortedMap<Integer, Attempt<R>> results = new TreeMap<>();
    Iterator<Integer> unstarted = IntStream.range(0, operations.size()).iterator();
    List<Integer> workers =
        IntStream.range(0, Math.min(maxConcurrent, operations.size())).boxed().toList();
    return Futures.forEach(workers, worker -> drain(session, unstarted, results))
        .thenApply(done -> List.copyOf(results.values()));
  }

  /** A loop for those that finish at once, so that many refusals cannot overflow the stack. */
  private CompletableFuture<Boolean> drain(
      Session session, Iterator<Integer> unstarted, Map<Integer, Attempt<R>> results) {
    while (unstarted.hasNext()) {
      int place = unstarted.next();
      if (place >= maxConcurrent) {
        requireRoom(session, unstarted);
      }
      CompletableFuture<Void> running =
          Futures.attempt(() -> operations.get(place).run(session))
              .thenAccept(result -> results.put(place, result));
      if (!running.isDone()) {
        return running.thenCompose(done -> drain(session, unstarted, results));
      }
    }
    return completedFuture(true);
  }

  /** All results are held in memory, so a full heap stops every worker. */
  private static void requireRoom(Session session, Iterator<Integer> unstarted) {
    try {
      session.budget().breaker().admitRequest(0);
    } catch (HeapFull e) {
      unstarted.forEachRemaining(place -> {});
      throw e;
    }
  }
}
