package dev.shardlab.operation;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.SearchScope.Target;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.ShardId;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a read to one copy of a shard after another, until one answers. If the last has gone, the
 * copies may have moved since the request began, so those of the newest state are tried too.
 *
 * @param lease that the call takes, if any. It is released on each copy that is given up
 */
record AnyCopyCall<R>(
    Session session,
    Preference preference,
    @Nullable Lease lease,
    Function<Target, CompletableFuture<R>> call) {
  /** The outcome on the copy that was tried last, which is the first of the target. */
  record Result<R>(Target target, Attempt<R> attempt) {}

  CompletableFuture<Result<R>> run(Target target) {
    return attempt(target, target.nodes());
  }

  private CompletableFuture<Result<R>> attempt(Target target, List<Integer> known) {
    return Futures.attempt(() -> call.apply(target))
        .thenCompose(
            attempt -> {
              Failure failure = attempt.failure();
              if (failure != null && target.nodes().size() > 1) {
                return failOver(target, target.nodes().subList(1, target.nodes().size()), known);
              }
              Result<R> result = new Result<>(target, attempt);
              return failure != null && hasGone(failure)
                  ? tryNewCopies(result, known)
                  : completedFuture(result);
            });
  }

  private CompletableFuture<Result<R>> failOver(
      Target failed, List<Integer> nodes, List<Integer> known) {
    if (lease != null) {
      failed.release(session, lease);
    }
    session.countFailover();
    return attempt(failed.on(nodes), known);
  }

  private CompletableFuture<Result<R>> tryNewCopies(Result<R> failed, List<Integer> known) {
    ShardId shard = failed.target().shard();
    return Futures.attempt(
            () -> session.stateAfter(Duration.ZERO).thenApply(state -> copiesIn(state, shard)))
        .thenCompose(
            newest -> {
              // That fails if this node is out of the cluster, or no copy suits the preference.
              List<Integer> nodes = requireNonNullElse(newest.value(), List.of());
              List<Integer> added = nodes.stream().filter(node -> !known.contains(node)).toList();
              return added.isEmpty()
                  ? completedFuture(failed)
                  : failOver(
                      failed.target(),
                      added,
                      Stream.concat(known.stream(), added.stream()).toList());
            });
  }

  private static boolean hasGone(Failure failure) {
    return failure.type().equals(Session.DISCONNECTED)
        || failure.type().equals(ShardId.UNAVAILABLE);
  }

  private List<Integer> copiesIn(ClusterState state, ShardId shard) {
    IndexMetadata index = shard.indexIn(state);
    return index == null
        ? List.of()
        : preference.order(shard, index.placement(shard.shard()), session, 0);
  }
}
