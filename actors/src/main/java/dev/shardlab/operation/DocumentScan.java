package dev.shardlab.operation;

import dev.shardlab.query.Query;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.SnapshotTask;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Reads every match of a query in batches, from the snapshots that the shards had at the start. The
 * order is that of a scroll by {@code _doc}: by document number, then by shard.
 */
final class DocumentScan {
  record Found(String index, StoredDocument document) {}

  private final Session session;
  private final Preference preference;
  private final List<SearchScope.Target> targets;
  private final Lease lease;
  private final int[] positions;
  private List<int[]> matches = List.of();

  DocumentScan(Session session, SearchScope scope) {
    this.session = session;
    this.preference = scope.preference();
    this.targets = new ArrayList<>(scope.targets(session));
    this.lease = new Lease(session.newLeaseId(), session.leaseKeepAlive());
    this.positions = new int[targets.size()];
  }

  /** Runs the query, and gives the number of matches. */
  CompletableFuture<Long> open(Query query) {
    long nowMillis = session.dateMathNowMillis();
    long seed = session.random().nextLong();
    AnyCopyCall<int[]> match =
        new AnyCopyCall<>(
            session,
            preference,
            lease,
            target -> {
              long deadlineMillis = session.nowMillis() + session.patience().toMillis();
              SearchClock clock = new SearchClock(nowMillis, deadlineMillis, seed);
              return session.read(
                  target.copy(),
                  new SnapshotTask.Match(query, target.filter(), clock),
                  lease,
                  false);
            });
    return Futures.forEach(targets, match::run)
        .thenApply(
            results -> {
              targets.clear();
              results.forEach(result -> targets.add(result.target()));
              matches = results.stream().map(result -> result.attempt().orThrow()).toList();
              return matches.stream().mapToLong(docs -> docs.length).sum();
            });
  }

  /** The next documents; none at the end. */
  CompletableFuture<List<Found>> next(long limit) {
    int[] starts = positions.clone();
    List<Integer> order = advance(limit);
    // Every shard is asked, even for nothing, which renews its lease.
    List<Integer> places = IntStream.range(0, targets.size()).boxed().toList();
    return Futures.forEach(places, place -> load(place, starts[place]))
        .thenApply(
            loaded ->
                order.stream()
                    .map(
                        place ->
                            new Found(targets.get(place).shard().index(), loaded.get(place).next()))
                    .toList());
  }

  void close() {
    targets.forEach(target -> target.release(session, lease));
  }

  /** The shard of each of the next documents. */
  private List<Integer> advance(long limit) {
    Queue<Integer> heads =
        new PriorityQueue<>(
            Comparator.<Integer>comparingInt(place -> matches.get(place)[positions[place]])
                .thenComparingInt(place -> place));
    IntStream.range(0, targets.size()).filter(this::hasMore).forEach(heads::add);
    List<Integer> order = new ArrayList<>();
    while (order.size() < limit && !heads.isEmpty()) {
      int place = heads.remove();
      order.add(place);
      positions[place]++;
      if (hasMore(place)) {
        heads.add(place);
      }
    }
    return order;
  }

  private boolean hasMore(int place) {
    return positions[place] < matches.get(place).length;
  }

  private CompletableFuture<Iterator<StoredDocument>> load(int place, int start) {
    int[] docs = Arrays.copyOfRange(matches.get(place), start, positions[place]);
    return session
        .read(targets.get(place).copy(), new SnapshotTask.Load(docs), lease, true)
        .thenApply(List::iterator);
  }
}
