package dev.shardlab.shard;

import dev.shardlab.network.Failure;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;

/** One core's worth of reading. Takes work from its pool, one piece at a time. */
public final class Searcher extends AbstractBehavior<Searcher.Work> {
  public sealed interface Work {
    ReplyTo replyTo();
  }

  public record Query(Shard.Search search, Snapshot snapshot) implements Work {
    @Override
    public ReplyTo replyTo() {
      return search.replyTo();
    }
  }

  public record Read(SnapshotTask<?> task, Snapshot snapshot, ReplyTo replyTo) implements Work {}

  private final NodeProfile node;
  private final ShardListener listener;
  private final ActorRef<SearcherPool.Command> pool;
  private final SearcherPool.Idle idle;

  private Searcher(
      ActorContext<Work> context,
      NodeProfile node,
      ShardListener listener,
      ActorRef<SearcherPool.Command> pool) {
    super(context);
    this.node = node;
    this.listener = listener;
    this.pool = pool;
    this.idle = new SearcherPool.Idle(context.getSelf());
  }

  public static Behavior<Work> create(
      NodeProfile node, ShardListener listener, ActorRef<SearcherPool.Command> pool) {
    return Behaviors.setup(context -> new Searcher(context, node, listener, pool));
  }

  @Override
  public Receive<Work> createReceive() {
    return newReceiveBuilder()
        .onMessage(Query.class, query -> perform(query, () -> search(query)))
        .onMessage(Read.class, read -> perform(read, () -> read(read)))
        .build();
  }

  private Behavior<Work> perform(Work work, Runnable steps) {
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
    ShardQuery query = work.search().query();
    Snapshot snapshot = work.snapshot();
    SearchEnvironment environment = query.clock().environment(node, work.search().filters());
    ShardSearch.Outcome outcome = ShardSearch.query(query.request(), snapshot, environment);
    node.processor()
        .spend(
            () -> Labour.reading(outcome.effort()),
            query.clock().deadlineMillis(),
            () -> report(work, outcome),
            () -> report(work, outcome.cutShort()));
  }

  private void report(Query work, ShardSearch.Outcome outcome) {
    listener.searched(work.search(), work.snapshot(), outcome);
    finish(work, outcome.result());
  }

  private void finish(Work work, Object result) {
    node.outbox().answer(work.replyTo(), () -> result);
    pool.tell(idle);
  }
}
