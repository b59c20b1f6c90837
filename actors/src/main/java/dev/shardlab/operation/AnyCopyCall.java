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
 * @param lease that the call takes, if any. It is released on each copy that fails
 */
record AnyCopyCall<R>(
    Session session,
    Preference preference,
    @Nullable Lease lease,
    Function<Target, CompletableFuture<R>> call) {
  /** The outcome on the first copy of the target. */
  record Result<R>(Target target, Attempt<R> attempt) {
    private boolean failedAs(String type) {
      Failure failure = attempt.failure();
      return failure != null && failure.type().equals(type);
    }
  }

  CompletableFuture<Result<R>> run(Target target) {
    return attempt(target, target.nodes());
  }

  private CompletableFuture<Result<R>> attempt(Target target, List<Integer> known) {
    return Futures.attempt(() -> call.apply(target))
        .thenApply(attempt -> new Result<>(target, attempt))
        .thenCompose(
            result ->
                result.attempt().failure() == null
                    ? completedFuture(result)
                    : afterFailure(result, known));
  }

  private CompletableFuture<Result<R>> afterFailure(Result<R> failed, List<Integer> known) {
    Target target = failed.target();
    if (lease != null) {
      target.release(session, lease);
    }
    if (target.nodes().size() > 1) {
      return failOver(failed, target.nodes().subList(1, target.nodes().size()), known);
    }
    if (!failed.failedAs(ShardId.UNAVAILABLE) && !failed.failedAs(Session.DISCONNECTED)) {
      return completedFuture(failed);
    }
    return Futures.attempt(
            () ->
                session
                    .stateAfter(Duration.ZERO)
                    .thenApply(state -> copiesIn(state, target.shard())))
        .thenCompose(
            newest -> {
              // That fails if this node is out of the cluster, or no copy suits the preference.
              List<Integer> nodes = requireNonNullElse(newest.value(), List.of());
              List<Integer> added = nodes.stream().filter(node -> !known.contains(node)).toList();
              return added.isEmpty()
                  ? completedFuture(failed)
                  : failOver(failed, added, Stream.concat(known.stream(), added.stream()).toList());
            });
  }

  /** If the next copy is unavailable, the earlier failure is kept, since it says more. */
  private CompletableFuture<Result<R>> failOver(
      Result<R> failed, List<Integer> nodes, List<Integer> known) {
    session.countFailover();
    return attempt(failed.target().on(nodes), known)
        .thenApply(later -> later.failedAs(ShardId.UNAVAILABLE) ? failed : later);
  }

  private List<Integer> copiesIn(ClusterState state, ShardId shard) {
    IndexMetadata index = shard.indexIn(state);
    return index == null
        ? List.of()
        : preference.order(shard, index.placement(shard.shard()), session, 0);
  }
}
