package dev.shardlab.node;

import static java.util.Objects.requireNonNull;

import dev.shardlab.cache.CacheControl;
import dev.shardlab.cache.Caches;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.ReportCopy;
import dev.shardlab.network.Address;
import dev.shardlab.network.Call;
import dev.shardlab.network.Defects;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.network.Supervision;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.NodeContext;
import dev.shardlab.shard.Peers;
import dev.shardlab.shard.PublishedSnapshot;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.Searcher;
import dev.shardlab.shard.SearcherPool;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.SnapshotTask;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/**
 * A node's main actor. It applies each published cluster state, and runs the {@link Master} while
 * the roster names this node. It refuses or forwards every call about a shard. Searches go to the
 * caches with their snapshot, and never to the shard's actor.
 */
public final class Node extends AbstractBehavior<Node.Command> {
  /**
   * What a node is made of.
   *
   * @param onStored gets the roster's epoch whenever all its nodes have stored a state
   * @param onRouted gets each state by which requests are to be routed from now on
   * @param onPublished gets each snapshot that a copy on this node publishes
   */
  public record Environment(
      NodeContext nodeContext,
      long seed,
      Caches caches,
      ActorRef<SearcherPool.Command> searchers,
      LongConsumer onStored,
      Consumer<ClusterState> onRouted,
      Consumer<PublishedSnapshot> onPublished) {}

  public sealed interface Command {}

  public record TopologyChanged(Topology topology) implements Command {}

  public record Publish(Master.Step step, ClusterState state, Address<Master.Command> master)
      implements Command {}

  public record ToMaster(Master.Submit submit) implements Command, Call {
    @Override
    public @Nullable ReplyTo replyTo() {
      return submit.replyTo();
    }
  }

  public record ToCache(CacheControl control) implements Command, Call {
    @Override
    public ReplyTo replyTo() {
      return control.replyTo();
    }
  }

  public record Deliver(ShardId shard, Shard.Remote command) implements Command, Call {
    @Override
    public @Nullable ReplyTo replyTo() {
      return command instanceof Call call ? call.replyTo() : null;
    }
  }

  public record Search(ShardQuery query, ReplyTo replyTo) implements Command, Call {}

  /**
   * Reads the lease's snapshot if it {@code resumes}. Otherwise reads the latest, and leases that
   * if a lease is given.
   */
  public record Read(
      ShardId shard, SnapshotTask<?> task, @Nullable Lease lease, boolean resumes, ReplyTo replyTo)
      implements Command, Call {}

  public record Release(ShardId shard, long lease) implements Command {}

  record LeaseDue(Release lease) implements Command {}

  /** Ends a search's waiting and running work on this node, as if its time were up. */
  public record Cancel(SearchClock search) implements Command {}

  private record FromShard(Shard.Event event) implements Command {}

  private record NodePeers(Outbox outbox, Topology topology) implements Peers {
    @Override
    public void send(CopyId copy, Shard.Remote command) {
      send(copy.node(), new Deliver(copy.shard(), command));
    }

    @Override
    public void report(ReportCopy report) {
      send(topology.master(), new ToMaster(new Master.Submit(report, null)));
    }

    @Override
    public boolean isBackedUp(int node) {
      return outbox.transport().isBackedUp(node);
    }

    private void send(int node, Command command) {
      NodeAddresses member = topology.members().get(node);
      if (member != null) {
        outbox.send(member.node(), command);
      }
    }
  }

  private final Environment environment;
  private final Outbox outbox;
  private final NodeSnapshots snapshots;
  private final HostedShards shards;

  /** Steps are taken one at a time. The first one here waits for its shards. */
  private final Deque<Publish> steps = new ArrayDeque<>();

  private ClusterState stored;
  private @Nullable Topology topology;
  private @Nullable ActorRef<Master.Command> master;

  private Node(
      ActorContext<Command> context,
      TimerScheduler<Command> timers,
      Environment environment,
      ClusterState initial) {
    super(context);
    this.environment = environment;
    this.outbox = environment.nodeContext().outbox();
    this.stored = initial;
    this.snapshots = new NodeSnapshots(environment, timers);
    ActorRef<Shard.Event> events = context.messageAdapter(Shard.Event.class, FromShard::new);
    this.shards =
        new HostedShards(
            outbox.node(),
            snapshots,
            (index, shard) ->
                context.spawnAnonymous(
                    Shard.create(index, shard, environment.nodeContext(), events)));
  }

  public static Behavior<Command> create(Environment environment, ClusterState initial) {
    return Behaviors.setup(
        context -> Behaviors.withTimers(timers -> new Node(context, timers, environment, initial)));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Search.class, this::onSearch)
        .onMessage(Read.class, this::onRead)
        .onMessage(Release.class, this::onRelease)
        .onMessage(LeaseDue.class, this::onLeaseDue)
        .onMessage(Deliver.class, this::onDeliver)
        .onMessage(ToCache.class, forward -> onToCache(forward.control()))
        .onMessage(Cancel.class, this::onCancel)
        .onMessage(Publish.class, this::onPublish)
        .onMessage(FromShard.class, from -> onShardEvent(from.event()))
        .onMessage(ToMaster.class, forward -> onToMaster(forward.submit()))
        .onMessage(
            TopologyChanged.class, topologyChanged -> onTopologyChanged(topologyChanged.topology()))
        .build();
  }

  private Behavior<Command> onSearch(Search search) {
    ShardQuery query = search.query();
    Snapshot snapshot = snapshots.use(query.shard(), query.lease(), query.resumes());
    if (snapshot == null) {
      return refuse(query.shard(), query.resumes() ? query.lease() : null, search.replyTo());
    }
    environment.caches().search(query, snapshot, search.replyTo());
    return this;
  }

  private Behavior<Command> onRead(Read read) {
    Snapshot snapshot = snapshots.use(read.shard(), read.lease(), read.resumes());
    if (snapshot == null) {
      return refuse(read.shard(), read.resumes() ? read.lease() : null, read.replyTo());
    }
    if (read.task() instanceof SnapshotTask.CanMatch canMatch) {
      // It is brief, and as in the engines does not wait in the search queue.
      outbox.answer(read.replyTo(), () -> canMatch.run(snapshot, environment.nodeContext()));
    } else {
      environment
          .searchers()
          .tell(new SearcherPool.Submit(new Searcher.Read(read.task(), snapshot, read.replyTo())));
    }
    return this;
  }

  private Behavior<Command> refuse(ShardId shard, @Nullable Lease resumed, ReplyTo replyTo) {
    outbox.fail(
        replyTo, resumed == null ? shards.absence(shard) : Failure.of(Lease.missing(resumed.id())));
    return this;
  }

  private Behavior<Command> onRelease(Release release) {
    snapshots.release(release);
    return this;
  }

  private Behavior<Command> onLeaseDue(LeaseDue due) {
    snapshots.onLeaseDue(due);
    return this;
  }

  private Behavior<Command> onToCache(CacheControl control) {
    if (!snapshots.isPublished(control.shard())) {
      return refuse(control.shard(), null, control.replyTo());
    }
    environment.caches().control(control);
    return this;
  }

  private Behavior<Command> onDeliver(Deliver deliver) {
    ActorRef<Shard.Command> shard = shards.find(deliver.shard());
    if (shard != null) {
      shard.tell(deliver.command());
    } else if (deliver.replyTo() != null) {
      outbox.fail(deliver.replyTo(), shards.absence(deliver.shard()));
    }
    return this;
  }

  private Behavior<Command> onCancel(Cancel cancel) {
    environment.nodeContext().cancellations().add(cancel.search());
    return this;
  }

  private Behavior<Command> onToMaster(Master.Submit submit) {
    if (master != null) {
      master.tell(submit);
    } else if (submit.replyTo() != null) {
      outbox.fail(submit.replyTo(), Master.NO_MASTER);
    }
    return this;
  }

  private Behavior<Command> onTopologyChanged(Topology next) {
    topology = next;
    if (!next.roster().isMaster(outbox.node())) {
      if (master != null) {
        master.tell(new Master.Resign());
      }
      master = null;
    } else {
      if (master == null) {
        master =
            getContext()
                .spawnAnonymous(
                    Supervision.resuming(Master.create(environment, next, stored), outbox));
      }
      master.tell(new Master.TopologyChanged(next));
    }
    return this;
  }

  /** A master that has been replaced gets no answer, and so can finish no publication. */
  private Behavior<Command> onPublish(Publish publish) {
    if (topology == null || publish.state().roster().epoch() != topology.roster().epoch()) {
      return this;
    }
    if (publish.step() == Master.Step.STORE) {
      stored = publish.state();
      acknowledge(publish);
      return this;
    }
    steps.add(publish);
    if (steps.size() == 1) {
      begin(publish);
    }
    return acknowledgeIfReady();
  }

  private Behavior<Command> onShardEvent(Shard.Event event) {
    shards.onEvent(event);
    return acknowledgeIfReady();
  }

  private Behavior<Command> acknowledgeIfReady() {
    while (shards.areConfigured() && !steps.isEmpty()) {
      acknowledge(steps.remove());
      if (!steps.isEmpty()) {
        begin(steps.element());
      }
    }
    return this;
  }

  /** A step that fails is still acknowledged, or no state could ever be published again. */
  private void begin(Publish publish) {
    Failure.catching(() -> take(publish), Defects::log);
  }

  private void take(Publish publish) {
    ClusterState state = publish.state();
    if (publish.step() == Master.Step.APPLY) {
      shards.apply(state);
    } else {
      shards.assign(state.roster().epoch(), new NodePeers(outbox, requireNonNull(topology)));
      environment.onRouted().accept(state);
    }
  }

  private void acknowledge(Publish publish) {
    outbox.send(
        publish.master(),
        new Master.Done(publish.step(), publish.state().version(), outbox.node()));
  }
}
