package dev.shardlab.shard;

import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;

/** A node's searchers behind one bounded queue, so that none idles while work waits. */
public final class SearcherPool extends AbstractBehavior<SearcherPool.Command> {
  public sealed interface Command {}

  public record Submit(Searcher.Work work) implements Command, Call {
    @Override
    public ReplyTo replyTo() {
      return work.replyTo();
    }
  }

  public record Idle(ActorRef<Searcher.Work> searcher) implements Command {}

  private final Outbox outbox;
  private final int capacity;
  private final Deque<ActorRef<Searcher.Work>> idle = new ArrayDeque<>();
  private final Deque<Searcher.Work> waiting = new ArrayDeque<>();

  private SearcherPool(
      ActorContext<Command> context, NodeContext node, int searchers, int capacity) {
    super(context);
    this.outbox = node.outbox();
    this.capacity = capacity;
    for (int i = 0; i < searchers; i++) {
      idle.add(context.spawn(Searcher.create(node, context.getSelf()), "searcher-" + i));
    }
  }

  public static Behavior<Command> create(NodeContext node, int searchers, int capacity) {
    return Behaviors.setup(context -> new SearcherPool(context, node, searchers, capacity));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Submit.class, this::onSubmit)
        .onMessage(Idle.class, this::onIdle)
        .build();
  }

  private Behavior<Command> onSubmit(Submit submit) {
    if (!idle.isEmpty()) {
      idle.pop().tell(submit.work());
    } else if (waiting.size() < capacity) {
      waiting.add(submit.work());
    } else {
      outbox.fail(submit.replyTo(), Failure.rejected("search", capacity));
    }
    return this;
  }

  private Behavior<Command> onIdle(Idle done) {
    if (waiting.isEmpty()) {
      idle.push(done.searcher());
    } else {
      done.searcher().tell(waiting.remove());
    }
    return this;
  }
}
