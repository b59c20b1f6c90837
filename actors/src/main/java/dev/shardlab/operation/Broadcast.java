package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.StoreTask;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** Asks the same of every shard of some indices. */
public record Broadcast<R>(IndexPattern indices, boolean takesClosed, ShardCalls<R> calls)
    implements Operation<List<Broadcast.Part<R>>> {
  /** As the node of a part, where a shard has no active copy. */
  public static final int NO_NODE = -1;

  /**
   * One answer.
   *
   * @param copies how many it speaks for: a primary answers for its replicas too
   */
  public record Part<R>(IndexMetadata index, int shard, int node, int copies, Attempt<R> outcome) {
    public boolean primary() {
      return node == NO_NODE || index.placement(shard).hasPrimaryOn(node);
    }
  }

  /** Starts the calls for a shard that has an active copy. */
  public interface ShardCalls<R> {
    List<CompletableFuture<Part<R>>> call(Session session, IndexMetadata index, int shard);
  }

  /** To each primary, which has its replicas repeat what the task changes. */
  public static <R> Broadcast<R> of(IndexPattern indices, StoreTask<R> task) {
    return new Broadcast<>(
        indices,
        false,
        (session, index, shard) -> {
          List<Integer> nodes = index.placement(shard).activeNodes();
          return List.of(
              Futures.attempt(() -> session.execute(ShardId.of(index, shard), task))
                  .thenApply(
                      outcome -> new Part<>(index, shard, nodes.get(0), nodes.size(), outcome)));
        });
  }

  /** To each active copy, the primary first. */
  public static <R> Broadcast<R> toCopies(
      IndexPattern indices, BiFunction<Session, CopyId, CompletableFuture<R>> call) {
    return new Broadcast<>(
        indices,
        false,
        (session, index, shard) ->
            index.placement(shard).activeNodes().stream()
                .map(
                    node ->
                        Futures.attempt(
                                () ->
                                    call.apply(session, new CopyId(ShardId.of(index, shard), node)))
                            .thenApply(outcome -> new Part<>(index, shard, node, 1, outcome)))
                .toList());
  }

  /** Without this, a closed index is refused. */
  public Broadcast<R> includingClosed() {
    return new Broadcast<>(indices, true, calls);
  }

  @Override
  public CompletableFuture<List<Part<R>>> run(Session session) {
    List<CompletableFuture<Part<R>>> parts = new ArrayList<>();
    ClusterState state = session.state();
    for (IndexMetadata index : takesClosed ? indices.indices(state) : indices.openIndices(state)) {
      for (int shard = 0; shard < index.shardCount(); shard++) {
        if (index.placement(shard).primary() == null) {
          Attempt<R> failed = new Attempt<>(null, ShardId.of(index, shard).unavailable());
          parts.add(completedFuture(new Part<>(index, shard, NO_NODE, 0, failed)));
        } else {
          parts.addAll(calls.call(session, index, shard));
        }
      }
    }
    return Futures.forEach(parts, part -> part);
  }
}
