package dev.shardlab.shard;

import dev.shardlab.network.ReplyTo;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import java.util.function.Supplier;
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

  private Searcher(
      ActorContext<Work> context,
      NodeProfile node,
      ShardListener listener,
      ActorRef<SearcherPool.Command> pool) {
    super(context);
    this.node = node;
    this.listener = listener;
    this.pool = pool;
  }

  public static Behavior<Work> create(
      NodeProfile node, ShardListener listener, ActorRef<SearcherPool.Command> pool) {
    return Behaviors.setup(context -> new Searcher(context, node, listener, pool));
  }

  @Override
  public Receive<Work> createReceive() {
    return newReceiveBuilder()
        .onMessage(Query.class, query -> perform(query, () -> search(query)))
        .onMessage(Read.class, read -> perform(read, () -> read.task().run(read.snapshot(), node)))
        .build();
  }

  private Behavior<Work> perform(Work work, Supplier<?> result) {
    node.outbox().answer(work.replyTo(), result);
    pool.tell(new SearcherPool.Idle(getContext().getSelf()));
    return this;
  }

  private ShardResult search(Query work) {
    ShardQuery query = work.search().query();
    SearchEnvironment environment = query.clock().environment(node, work.search().filters());
    ShardSearch.Outcome outcome = ShardSearch.query(query.request(), work.snapshot(), environment);
    listener.searched(work.search(), work.snapshot(), outcome);
    return outcome.result();
  }
}
