package dev.shardlab.shard;

import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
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

  /** The index was deleted. Unlike a stop from the parent, it waits its turn in the mailbox. */
  public record Close() implements Command {}

  private record RefreshDue() implements Command {}

  private final ShardCopy copy;
  private final Outbox outbox;
  private final ShardListener listener;
  private final ActorRef<SearcherPool.Command> searchers;
  private final TimerScheduler<Command> timers;
  private final Map<Long, Snapshot> leases = new HashMap<>();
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
    Snapshot snapshot = copy.store().snapshot();
    if (lease != null) {
      snapshot = resumes ? leases.get(lease.id()) : snapshot;
      if (snapshot == null) {
        outbox.fail(replyTo, Failure.of(Lease.missing(lease.id())));
        return this;
      }
      hold(lease, snapshot);
    }
    searchers.tell(new SearcherPool.Submit(work.apply(snapshot)));
    return this;
  }

  private Behavior<Command> onHold(Hold hold) {
    hold(hold.lease(), hold.snapshot());
    return this;
  }

  private void hold(Lease lease, Snapshot snapshot) {
    leases.put(lease.id(), snapshot);
    timers.startSingleTimer(new Release(lease.id()), lease.keepAlive());
  }

  private Behavior<Command> onRelease(Release release) {
    leases.remove(release.lease());
    timers.cancel(release);
    return this;
  }

  private Behavior<Command> onExecute(Execute execute) {
    outbox.answer(execute.replyTo(), () -> run(execute.task()));
    scheduleRefresh();
    return this;
  }

  private Object run(StoreTask<?> task) {
    try {
      return task.run(copy);
    } finally {
      publishIfChanged();
    }
  }

  private Behavior<Command> onConfigure(Configure configure) {
    try {
      Settings before = copy.index().settings();
      copy.configure(configure.index());
      if (!before.equals(copy.index().settings())) {
        timers.cancel(new RefreshDue());
        scheduleRefresh();
      }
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
    Failure.guard(() -> run(new StoreTask.Refresh()), failure -> scheduleRefresh());
    return this;
  }

  private Behavior<Command> onClose() {
    listener.closed(copy.id());
    return Behaviors.stopped();
  }

  private void publishIfChanged() {
    Snapshot current = copy.store().snapshot();
    if (current != published) {
      published = current;
      listener.published(new View(copy.id(), current, getContext().getSelf()));
    }
  }
}
