package dev.shardlab.shard;

import dev.shardlab.network.ActorExecutor;
import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.network.Supervision;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/** Runs queries and fetches for its pool, one at a time. A node has one for each core. */
public final class Searcher extends AbstractBehavior<Searcher.Work> {
  public sealed interface Work extends Call {
    @Override
    ReplyTo replyTo();
  }

  /**
   * A query with all that it needs, so it runs whatever has become of the shard's copy. The caches
   * fill in their parts on its way.
   *
   * @param cacheKey under what the request cache wants the result, if it does
   */
  public record Query(
      ShardQuery query,
      Snapshot snapshot,
      @Nullable SearchRequest cacheKey,
      CachedFilters filters,
      SearchListener listener,
      ReplyTo replyTo)
      implements Work {
    public Query(ShardQuery query, Snapshot snapshot, SearchListener listener, ReplyTo replyTo) {
      this(query, snapshot, null, CachedFilters.NONE, listener, replyTo);
    }

    public Query withCacheKey(SearchRequest key) {
      return new Query(query, snapshot, key, filters, listener, replyTo);
    }

    public Query withFilters(CachedFilters cached) {
      return new Query(query, snapshot, cacheKey, cached, listener, replyTo);
    }
  }

  public record Read(SnapshotTask<?> task, Snapshot snapshot, ReplyTo replyTo) implements Work {}

  private final NodeContext node;

  private final ActorRef<SearcherPool.Command> pool;
  private final SearcherPool.Idle idle;

  private Searcher(
      ActorContext<Work> context, NodeContext node, ActorRef<SearcherPool.Command> pool) {
    super(context);
    this.node = node;

    this.pool = pool;
    this.idle = new SearcherPool.Idle(context.getSelf());
  }

  public static Behavior<Work> create(NodeContext node, ActorRef<SearcherPool.Command> pool) {
    return Supervision.resuming(
        Behaviors.setup(context -> new Searcher(context, node, pool)), node.outbox());
  }

  @Override
  public Receive<Work> createReceive() {
    return newReceiveBuilder()
        .onMessage(Query.class, query -> perform(query, () -> search(query)))
        .onMessage(Read.class, read -> perform(read, () -> read(read)))
        .build();
  }

  private Behavior<Work> perform(Work work, Runnable steps) {
    ActorExecutor.beforeLongWork();
    Failure.guard(
        steps,
        failure -> {
          node.outbox().fail(work.replyTo(), failure);
          pool.tell(idle);
        });
    return this;
  }

  private void read(Read read) {
    Object result = read.task().run(read.snapshot(), node);
    node.processor().spend(() -> read.task().work(read.snapshot()), () -> finish(read, result));
  }

  private void search(Query work) {
    ShardQuery query = work.query();
    SearchEnvironment environment =
        query.clock().environment(node, work.filters()).at(query.position()).with(query.slices());
    ShardSearch.Outcome outcome = ShardSearch.query(query.request(), work.snapshot(), environment);
    node.processor()
        .spend(
            () -> WorkDone.reading(outcome.effort()),
            query.clock().deadlineMillis(),
            () -> report(work, outcome),
            () -> report(work, outcome.cutShort()));
  }

  private void report(Query work, ShardSearch.Outcome outcome) {
    work.listener().searched(work, outcome);
    finish(work, outcome.result());
  }

  private void finish(Work work, Object result) {
    node.outbox().answer(work.replyTo(), () -> result);
    pool.tell(idle);
  }
}
