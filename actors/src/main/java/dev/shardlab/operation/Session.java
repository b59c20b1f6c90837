package dev.shardlab.operation;

import dev.shardlab.cache.CacheControl;
import dev.shardlab.cache.CacheStats;
import dev.shardlab.engine.Engine;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.query.ParseContext;
import dev.shardlab.search.ShardResult;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.SnapshotTask;
import dev.shardlab.shard.StoreTask;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as one operation sees it. Every future completes, by an answer or by a time-out,
 * inside the actor that runs the operation. So callbacks need no locks and run in a repeatable
 * order, as long as they use neither the {@code Async} methods nor {@code join} on unfinished work.
 */
public interface Session {
  /** The type of the failure of a call to a node that has left the cluster. */
  String DISCONNECTED = "node_disconnected_exception";

  Engine engine();

  /** The coordinator's node. */
  int node();

  /** Whether a node has lately been much slower to search than the others. */
  boolean isSlow(int node);

  /** The newest state that this operation has seen, its own changes included. */
  ClusterState state();

  /** Waits, and then switches to the newest state of this node. */
  CompletableFuture<ClusterState> stateAfter(Duration pause);

  /**
   * Switches to the first state that is {@code wanted}, or else the newest once the time is up or
   * the client has gone. Meanwhile another operation may run in this one's place, so it must have
   * no other work under way.
   */
  CompletableFuture<ClusterState> awaitState(Predicate<ClusterState> wanted, Duration longest);

  long nowMillis();

  /** What {@code now} means in the date math of a search that starts at this moment. */
  long dateMathNowMillis();

  /**
   * Fixes {@link #dateMathNowMillis} for the rest of the operation. Time-outs keep to the clock.
   */
  void fixNow(long millis);

  /** How long a call waits for its answer. */
  Duration patience();

  /**
   * For a long computation here. Its time is up after {@link #patience}, or with the client gone.
   */
  SearchBudget budget();

  /** Seeded: the same requests in the same order draw the same numbers. */
  SplittableRandom random();

  /** Whether each node has its own JVM. */
  boolean spansJvms();

  /** To be mixed into a drawn id, since a node in another JVM may have the same seed. */
  long salt();

  /** Completes once every node has the change. */
  CompletableFuture<ClusterState> change(Change change);

  <R> CompletableFuture<R> execute(CopyId copy, StoreTask<R> task);

  /** On the shard's primary, following it if it moves. */
  default <R> CompletableFuture<R> execute(ShardId shard, StoreTask<R> task) {
    return new PrimaryCall<>(this, shard, task).run();
  }

  /** Through the caches. Like a fetch, it ends early once the client has gone. */
  CompletableFuture<ShardResult> query(int node, ShardQuery query);

  /** Notes that a search is sent again, to another copy. */
  void countFailover();

  /**
   * Reads the snapshot of a lease if it {@code resumes}, and otherwise the current one, which it
   * leases if given one.
   */
  <R> CompletableFuture<R> read(
      CopyId copy, SnapshotTask<R> task, @Nullable Lease lease, boolean resumes);

  void release(CopyId copy, Lease lease);

  /** After dropping the copy's entries, if {@code clear}. */
  CompletableFuture<CacheStats> cacheStats(CopyId copy, CacheControl.Cache cache, boolean clear);

  /**
   * Keeps a context on the master's node until its keep-alive runs out.
   *
   * @param limit of open scrolls, or of the shards that points in time hold on one node
   */
  CompletableFuture<Boolean> saveContext(SearchContext context, int limit);

  /** Starts its keep-alive again, after extending it to the one given. */
  CompletableFuture<SearchContext> loadContext(
      SearchContext.Kind kind, long id, Duration keepAlive);

  CompletableFuture<List<SearchContext>> listContexts(SearchContext.Kind kind);

  /** Forgets the given contexts, or all if none is given, and returns those that were open. */
  CompletableFuture<List<SearchContext>> dropContexts(SearchContext.Kind kind, List<Long> ids);

  default long newLeaseId() {
    return (random().nextLong() ^ salt()) >>> 1;
  }

  /**
   * For a lease that the operation releases itself. It must outlast the wait for any other shard,
   * which may be a wait for each of its copies, or for a primary.
   */
  default Duration leaseKeepAlive() {
    return patience()
        .multipliedBy(state().roster().members().size() + 2L)
        .plus(PrimaryCall.LONGEST_WAIT);
  }

  default ParseContext parseContext() {
    return new ParseContext(engine(), state().scripts());
  }
}
