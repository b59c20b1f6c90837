package dev.shardlab.shard;

import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.Placement;
import dev.shardlab.network.ActorExecutor;
import dev.shardlab.network.Address;
import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.network.Supervision;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.settings.Settings;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a shard. It carries out writes, and publishes snapshots for its node to search. No
 * search comes here, so none waits behind a write, or is lost when the copy closes.
 */
public final class Shard extends AbstractBehavior<Shard.Command> {
  private static final Duration LONGEST_DELAY = Duration.ofDays(100);
  private static final Duration LONGEST_DRAIN = Duration.ofSeconds(3);

  public sealed interface Command {}

  /** A command that may come from another node, and so holds only data. */
  public sealed interface Remote extends Command {}

  public record Execute(StoreTask<?> task, ReplyTo replyTo) implements Remote, Call {}

  /** Applies new mappings and settings, publishes the snapshot, and then reports back. */
  public record Configure(IndexMetadata index) implements Command {}

  /** Gives the copy its role, once every node has applied this placement. */
  public record Assign(Placement placement, Peers peers) implements Command {}

  public record Replicate(ReplicationBatch batch, long copyId, Address<Command> primary)
      implements Remote {}

  /** A replica has repeated everything up to this position. */
  public record Confirm(long copyId, long term, long position) implements Remote {}

  /**
   * The last message from the node. Unlike a stop, it waits its turn behind the calls before it.
   *
   * @param deleted whether the index is gone, and not just this copy
   */
  public record Close(boolean deleted) implements Command {}

  private record RefreshDue() implements Command {}

  private record Tick() implements Command {}

  private record Drained() implements Command {}

  /** What a copy tells its node. */
  public sealed interface Event {}

  public record Configured(ActorRef<Command> copy) implements Event {}

  /**
   * Comes before the change is acknowledged, so that no later search can miss it.
   *
   * @param view null once the copy is no longer active
   */
  public record Published(ActorRef<Command> copy, ShardId shard, @Nullable PublishedSnapshot view)
      implements Event {}

  private final ShardCopy copy;
  private final Outbox outbox;
  private final ActorRef<Event> events;
  private final TimerScheduler<Command> timers;

  private Replica replica;
  private @Nullable Primary primary;
  private @Nullable Snapshot published;

  private Shard(
      ActorContext<Command> context,
      TimerScheduler<Command> timers,
      ShardCopy copy,
      ActorRef<Event> events) {
    super(context);
    this.timers = timers;
    this.copy = copy;
    this.outbox = copy.node().outbox();
    this.events = events;
    this.replica = new Replica(copy, this::publishIfChanged, 1, 0);
  }

  public static Behavior<Command> create(
      IndexMetadata index, int shard, NodeContext node, ActorRef<Event> events) {
    Behavior<Command> behavior =
        Behaviors.setup(
            context ->
                Behaviors.withTimers(
                    timers ->
                        new Shard(context, timers, new ShardCopy(index, shard, node), events)));
    return Supervision.resuming(behavior, node.outbox());
  }

  /** Pekko's timers reach only some months ahead, and a setting may say anything. */
  public static Duration schedulable(Duration delay) {
    return delay.compareTo(LONGEST_DELAY) > 0 ? LONGEST_DELAY : delay;
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Execute.class, this::onExecute)
        .onMessage(Configure.class, this::onConfigure)
        .onMessage(Assign.class, this::onAssign)
        .onMessage(Replicate.class, this::onReplicate)
        .onMessage(Confirm.class, confirm -> asPrimary(role -> role.confirmed(confirm)))
        .onMessage(Tick.class, tick -> asPrimary(Primary::tick))
        .onMessage(RefreshDue.class, due -> onRefreshDue())
        .onMessage(Close.class, this::onClose)
        .build();
  }

  private Behavior<Command> onExecute(Execute execute) {
    ReplyTo replyTo = execute.replyTo();
    StoreTask<?> task = execute.task();
    if (task.needsPrimary() && (primary == null || !copy.isActive())) {
      outbox.fail(replyTo, copy.id().notPrimary());
    } else if (!copy.isActive()) {
      outbox.fail(replyTo, copy.id().unavailable());
    } else {
      Failure.guard(
          () -> run(task, replyTo),
          failure -> conclude(task, replyTo, () -> outbox.fail(replyTo, failure)));
    }
    return this;
  }

  private <R> void run(StoreTask<R> task, ReplyTo replyTo) {
    ActorExecutor.beforeLongWork();
    R result = task.run(copy);
    conclude(task, replyTo, () -> outbox.answer(replyTo, () -> task.acknowledged(result, copy)));
  }

  private void conclude(StoreTask<?> task, ReplyTo replyTo, Runnable answer) {
    publishIfChanged();
    scheduleRefresh();
    // Even a write that changed nothing has seen earlier ones, which must be safe first.
    if (task instanceof WriteBatch || (task.needsPrimary() && copy.hasChanged())) {
      asPrimary(role -> role.replicate(() -> copy.spend(answer), replyTo));
    } else {
      answer.run();
    }
  }

  private Behavior<Command> onReplicate(Replicate replicate) {
    if (primary == null) {
      ActorExecutor.beforeLongWork();
      replica.receive(replicate);
      scheduleRefresh();
    }
    return this;
  }

  private Behavior<Command> onAssign(Assign assign) {
    Placement placement = assign.placement();
    boolean leads = placement.hasPrimaryOn(outbox.node());
    if (primary != null && (!leads || primary.term() != placement.term())) {
      primary.resign();
      replica = new Replica(copy, this::publishIfChanged, primary.term(), Replica.BROKEN);
      primary = null;
    }
    if (leads && primary == null) {
      copy.store().startTerm(placement.term());
      primary =
          new Primary(
              copy, placement.term(), outbox.addressOf(getContext().getSelf()), assign.peers());
    }
    return asPrimary(role -> role.lead(placement, assign.peers()));
  }

  private Behavior<Command> asPrimary(Consumer<Primary> step) {
    if (primary != null) {
      step.accept(primary);
      if (primary.needsTicks() && !timers.isTimerActive(new Tick())) {
        timers.startSingleTimer(new Tick(), Primary.TICK);
      }
    }
    return this;
  }

  private Behavior<Command> onConfigure(Configure configure) {
    try {
      Settings before = copy.index().settings();
      copy.configure(configure.index());
      if (!before.equals(copy.index().settings())) {
        timers.cancel(new RefreshDue());
      }
      if (primary == null) {
        replica.resume();
      }
      scheduleRefresh();
      publishIfChanged();
    } finally {
      // The node applies nothing else until then.
      events.tell(new Configured(getContext().getSelf()));
    }
    return this;
  }

  /** The timer runs only after a write, so an idle shard costs nothing. */
  private void scheduleRefresh() {
    if (copy.store().hasUnrefreshedWrites() && !timers.isTimerActive(new RefreshDue())) {
      Duration interval = copy.index().refreshInterval();
      if (interval != null) {
        timers.startSingleTimer(new RefreshDue(), schedulable(interval));
      }
    }
  }

  private Behavior<Command> onRefreshDue() {
    ActorExecutor.beforeLongWork();
    // Each copy has its own refresh timer, so this refresh is not replicated.
    Failure.guard(copy.store()::refresh, failure -> scheduleRefresh());
    publishIfChanged();
    copy.spend(() -> {});
    return this;
  }

  /**
   * Waits for replicas to confirm. A write that failed here but reached the next primary would be
   * applied twice.
   */
  private Behavior<Command> onClose(Close close) {
    Primary last = primary;
    if (last == null || !last.hasWaitingWrites()) {
      return Behaviors.stopped();
    }
    if (close.deleted()) {
      last.resign();
      return Behaviors.stopped();
    }
    timers.startSingleTimer(new Drained(), LONGEST_DRAIN);
    return Behaviors.receive(Command.class)
        .onMessage(
            Confirm.class,
            confirm -> {
              last.confirmed(confirm);
              return last.hasWaitingWrites() ? Behaviors.same() : Behaviors.stopped();
            })
        .onMessage(
            Drained.class,
            drained -> {
              last.resign();
              return Behaviors.stopped();
            })
        .build();
  }

  /** Only an active copy may be searched. */
  private void publishIfChanged() {
    Snapshot current = copy.isActive() ? copy.store().snapshot() : null;
    if (current != published) {
      published = current;
      boolean leads = copy.index().placement(copy.id().shard()).hasPrimaryOn(outbox.node());
      PublishedSnapshot view =
          current == null ? null : new PublishedSnapshot(copy.id(), current, leads);
      events.tell(new Published(getContext().getSelf(), copy.id(), view));
    }
  }
}
