package dev.shardlab.operation;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.StoreTask;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** Asks the same of every shard of some indices. */
public record Broadcast<R>(
    IndexPattern indices, BiFunction<Session, ShardId, CompletableFuture<R>> call)
    implements Operation<List<Broadcast.Part<R>>> {
  /** One shard's answer. */
  public record Part<R>(IndexMetadata index, int shard, Attempt<R> outcome) {}

  public static <R> Broadcast<R> of(IndexPattern indices, StoreTask<R> task) {
    return new Broadcast<>(indices, (session, shard) -> session.execute(shard, task));
  }

  @Override
  public CompletableFuture<List<Part<R>>> run(Session session) {
    ClusterState state = session.state();
    List<ShardId> shards =
        indices.indices(state).stream().flatMap(index -> ShardId.allOf(index).stream()).toList();
    return Futures.forEach(
        shards,
        shard ->
            Futures.attempt(() -> call.apply(session, shard))
                .thenApply(
                    outcome -> new Part<>(state.index(shard.index()), shard.shard(), outcome)));
  }
}
