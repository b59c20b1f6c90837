package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.shardlab.metadata.Copy;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Failure;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.WriteBatch;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Takes a task to a shard's primary, and to the next one if that fails it. As in the engines, a
 * write whose node was lost may so be carried out twice.
 */
record PrimaryCall<R>(Session session, ShardId shard, StoreTask<R> task) {
  /** The engines' default {@code timeout} of a write. */
  static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private static final Duration FIRST_PAUSE = Duration.ofMillis(10);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  CompletableFuture<R> run() {
    return attempt(Duration.ZERO);
  }

  private CompletableFuture<R> attempt(Duration waited) {
    IndexMetadata index = shard.indexIn(session.state());
    if (index == null) {
      return failedFuture(shard.gone().toException());
    }
    Copy primary = index.placement(shard.shard()).primary();
    if (primary == null) {
      return task instanceof WriteBatch
          ? retry(
              waited,
              shard.failure(
                  "unavailable_shards_exception", "primary shard is not active Timeout: [1m]"))
          : failedFuture(shard.unavailable().toException());
    }
    long sentMillis = session.nowMillis();
    return session
        .execute(new CopyId(shard, primary.node()), task)
        .exceptionallyCompose(
            error -> {
              Failure failure = Failure.of(error);
              return hasMoved(failure)
                  ? retry(waited.plusMillis(Math.max(0, session.nowMillis() - sentMillis)), failure)
                  : failedFuture(error);
            });
  }

  private boolean hasMoved(Failure failure) {
    return List.of(Session.DISCONNECTED, ShardId.NOT_PRIMARY, ShardId.UNAVAILABLE)
        .contains(failure.type());
  }

  private CompletableFuture<R> retry(Duration waited, Failure failure) {
    if (waited.compareTo(LONGEST_WAIT) >= 0) {
      return failedFuture(failure.toException());
    }
    Duration pause = Collections.min(List.of(waited.plus(FIRST_PAUSE), LONGEST_PAUSE));
    return session.stateAfter(pause).thenCompose(state -> attempt(waited.plus(pause)));
  }
}
