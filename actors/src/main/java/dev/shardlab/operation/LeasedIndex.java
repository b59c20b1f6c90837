package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.SnapshotTask;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.TrialTask;
import java.time.Duration;
import java.util.List;

/**
 * An index as one refresh left it, whatever is written later, for any number of operations to read.
 *
 * @param copies the one that holds the lease, for each shard
 */
public record LeasedIndex(
    List<CopyId> copies, Lease lease, List<TrialTask.ShardSummary> summaries) {
  /** Each read renews it. This only frees what a killed JVM has left. */
  private static final Duration KEEP_ALIVE = Duration.ofHours(12);

  public static Operation<LeasedIndex> open(IndexMetadata index) {
    return session -> {
      Lease lease = new Lease(session.newLeaseId(), KEEP_ALIVE);
      return Broadcast.of(IndexPattern.of(index.name()), new StoreTask.Refresh())
          .run(session)
          .thenCompose(
              refreshed -> {
                refreshed.forEach(part -> part.outcome().orThrow());
                List<CopyId> copies =
                    refreshed.stream()
                        .map(part -> new CopyId(ShardId.of(index, part.shard()), part.node()))
                        .toList();
                return Futures.forEach(
                        copies, copy -> session.read(copy, new TrialTask.Summarize(), lease, false))
                    .thenApply(summaries -> new LeasedIndex(copies, lease, summaries));
              });
    };
  }

  /** Fails unless every shard answers. */
  public <R> Operation<List<R>> read(SnapshotTask<R> task) {
    return session -> Futures.forEach(copies, copy -> session.read(copy, task, lease, true));
  }

  public Operation<Boolean> release() {
    return session -> {
      copies.forEach(copy -> session.release(copy, lease));
      return completedFuture(true);
    };
  }
}
