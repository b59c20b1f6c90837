package dev.shardlab.shard;

import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.Placement;
import dev.shardlab.network.Address;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.settings.Settings;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.SupervisorStrategy;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a shard. It writes on its own thread of control, and reads by handing a snapshot to
 * the node's searchers, so a write never waits behind a scan.
 */
public final class Shard extends AbstractBehavior<Shard.Command> {
  private static final Duration LONGEST_DELAY = Duration.ofDays(100);
  private static final Duration LONGEST_DRAIN = Duration.ofSeconds(3);

  public sealed interface Command {}

  /** A command that may come from another node, and so holds only data. */
  public sealed interface Remote extends Command {}

  /** A remote command that is answered. */
  public sealed interface Call extends Remote {
    ReplyTo replyTo();
  }

  public record Execute(StoreTask<?> task, ReplyTo replyTo) implements Call {}

  /** Reads the snapshot of a lease if it {@code resumes}, and otherwise leases the current one. */
  public record Read(SnapshotTask<?> task, Lease lease, boolean resumes, ReplyTo replyTo)
      implements Call {}

  /**
   * A query that has passed both caches.
   *
   * @param cacheKey under what the request cache wants the result, if it does
   */
  public record Search(
      ShardQuery query, @Nullable CacheKey cacheKey, CachedFilters filters, ReplyTo replyTo)
      implements Command {}

  /** A request as rewritten against the snapshot of a view. */
  public record CacheKey(Snapshot snapshot, SearchRequest request) {}

  /** Leases the snapshot behind a cached result, whose hits are still to be fetched. */
  public record Hold(Lease lease, Snapshot snapshot) implements Command {}

  public record Release(long lease) implements Remote {}

  /** Takes on new mappings and settings, publishes the view, and then acknowledges. */
  public record Configure(IndexMetadata index, ActorRef<Configured> replyTo) implements Command {}

  public record Configured(ShardId shard) {}

  /** Gives the copy its role, once every node has applied this placement. */
  public record Assign(Placement placement, Peers peers) implements Command {}

  public record Replicate(Shipment shipment, long copyId, Address<Command> primary)
      implements Remote {}

  /** A replica has repeated everything up to this position. */
  public record Confirm(long copyId, long term, long position) implements Remote {}

  /**
   * The copy is no longer wanted. Unlike a stop from the parent, it waits its turn in the mailbox.
   */
  public record Close() implements Command {}

  private record RefreshDue() implements Command {}

  private record Tick() implements Command {}

  private record Drained() implements Command {}

  private final ShardCopy copy;
  private final Outbox outbox;
  private final ShardListener listener;
  private final ActorRef<SearcherPool.Command> searchers;
  private final TimerScheduler<Command> timers;
  private final Leases leases;
  private Replica replica;
  private @Nullable Primary primary;
  private @Nullable Snapshot published;

  private Shard(
      ActorContext<Command> context,
      TimerScheduler<Command> timers,
      ShardCopy copy,
      ShardListener listener,
      ActorRef<SearcherPool.Command> searchers) {
    super(context);
    this.timers = timers;
    this.copy = copy;
    this.outbox = copy.node().outbox();
    this.listener = listener;
    this.searchers = searchers;
    this.leases = new Leases(timers);
    this.replica = new Replica(copy, this::publishIfChanged, 1, 0);
  }

  public static Behavior<Command> create(
      IndexMetadata index,
      int shard,
      NodeProfile node,
      ShardListener listener,
      ActorRef<SearcherPool.Command> searchers) {
    Behavior<Command> behavior =
        Behaviors.setup(
            context ->
                Behaviors.withTimers(
                    timers ->
                        new Shard(
                            context,
                            timers,
                            new ShardCopy(index, shard, node),
                            listener,
                            searchers)));
    // A restart would lose the documents.
    return Behaviors.supervise(behavior).onFailure(SupervisorStrategy.resume());
  }

  /** Pekko's timers reach only some months ahead, and a setting may say anything. */
  static Duration schedulable(Duration delay) {
    return delay.compareTo(LONGEST_DELAY) > 0 ? LONGEST_DELAY : delay;
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Search.class, this::onSearch)
        .onMessage(Execute.class, this::onExecute)
        .onMessage(Read.class, this::onRead)
        .onMessage(Hold.class, this::onHold)
        .onMessage(Release.class, this::onRelease)
        .onMessage(Configure.class, this::onConfigure)
        .onMessage(Assign.class, this::onAssign)
        .onMessage(Replicate.class, this::onReplicate)
        .onMessage(Confirm.class, confirm -> asPrimary(role -> role.confirmed(confirm)))
        .onMessage(Tick.class, tick -> asPrimary(Primary::tick))
        .onMessage(RefreshDue.class, due -> onRefreshDue())
        .onMessage(Close.class, close -> onClose())
        .build();
  }

  private Behavior<Command> onSearch(Search search) {
    ShardQuery query = search.query();
    return submit(
        query.lease(),
        query.resumes(),
        search.replyTo(),
        snapshot -> new Searcher.Query(search, snapshot));
  }

  private Behavior<Command> onRead(Read read) {
    return submit(
        read.lease(),
        read.resumes(),
        read.replyTo(),
        snapshot -> new Searcher.Read(read.task(), snapshot, read.replyTo()));
  }

  private Behavior<Command> submit(
      @Nullable Lease lease,
      boolean resumes,
      ReplyTo replyTo,
      Function<Snapshot, Searcher.Work> work) {
    if (!copy.isActive()) {
      outbox.fail(replyTo, copy.id().unavailable());
      return this;
    }
    Failure.guard(
        () ->
            searchers.tell(
                new SearcherPool.Submit(
                    work.apply(leases.use(lease, resumes, copy.store().snapshot())))),
        failure -> outbox.fail(replyTo, failure));
    return this;
  }

  private Behavior<Command> onHold(Hold hold) {
    leases.hold(hold.lease(), hold.snapshot());
    return this;
  }

  private Behavior<Command> onRelease(Release release) {
    leases.release(release);
    return this;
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
      configure
          .replyTo()
          .tell(new Configured(copy.id())); // The node applies nothing else until then.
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
    // Each copy keeps its own time, so this refresh is not replicated.
    Failure.guard(copy.store()::refresh, failure -> scheduleRefresh());
    publishIfChanged();
    copy.spend(() -> {});
    return this;
  }

  /**
   * A write that the successor has repeated must be acknowledged, or it would be sent to it again.
   */
  private Behavior<Command> onClose() {
    listener.closed(copy.id());
    Primary last = primary;
    if (last == null || !last.hasWaitingWrites()) {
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
        .onMessage(Search.class, search -> refuse(search.replyTo()))
        .onMessage(
            Drained.class,
            drained -> {
              last.resign();
              return Behaviors.stopped();
            })
        .build();
  }

  private Behavior<Command> refuse(ReplyTo replyTo) {
    outbox.fail(replyTo, copy.id().unavailable());
    return Behaviors.same();
  }

  /** The caches know only an active copy, since they answer in its name. */
  private void publishIfChanged() {
    Snapshot current = copy.isActive() ? copy.store().snapshot() : null;
    if (current != published) {
      published = current;
      if (current == null) {
        listener.closed(copy.id());
      } else {
        boolean leads = copy.index().placement(copy.id().shard()).hasPrimaryOn(outbox.node());
        listener.published(new View(copy.id(), current, getContext().getSelf(), leads));
      }
    }
  }
}
