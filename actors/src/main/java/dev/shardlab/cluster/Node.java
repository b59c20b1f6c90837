package dev.shardlab.cluster;

import static java.util.Objects.requireNonNull;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.ReportCopy;
import dev.shardlab.network.Address;
import dev.shardlab.network.Outbox;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.NodeProfile;
import dev.shardlab.shard.Peers;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.SearcherPool;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/**
 * Takes a node through the steps of each publication, routes calls to its shard copies, and runs
 * the {@link Master} while the roster says so.
 */
final class Node extends AbstractBehavior<Node.Command> {
  /**
   * What a node is made of.
   *
   * @param onStored hears the roster's epoch whenever all its nodes have stored a state
   * @param onRouted runs whenever this node has begun to route by a state
   */
  record Setting(
      NodeProfile profile,
      long seed,
      ShardListener listener,
      ActorRef<SearcherPool.Command> searchers,
      ActorRef<Coordinator.Command> coordinator,
      LongConsumer onStored,
      Runnable onRouted) {}

  sealed interface Command {}

  record Regroup(Topology topology) implements Command {}

  record Publish(Master.Step step, ClusterState state, Address<Master.Command> master)
      implements Command {}

  record ToMaster(Master.Submit submit) implements Command {}

  record Deliver(ShardId shard, Shard.Remote command) implements Command {}

  /** Ends a search's waiting and running work on this node, as if its time were up. */
  record Cancel(SearchClock search) implements Command {}

  private record ShardConfigured() implements Command {}

  private record Neighbours(Outbox outbox, Topology topology) implements Peers {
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
      Member member = topology.members().get(node);
      if (member != null) {
        outbox.send(member.node(), command);
      }
    }
  }

  private final Setting setting;
  private final Outbox outbox;
  private final HostedShards shards;
  private final ActorRef<Shard.Configured> configured;

  /** Steps are taken one at a time. The first one here waits for its shards. */
  private final Deque<Publish> steps = new ArrayDeque<>();

  private int awaitedShards;
  private ClusterState stored;
  private @Nullable Topology topology;
  private @Nullable ActorRef<Master.Command> master;

  private Node(ActorContext<Command> context, Setting setting, ClusterState initial) {
    super(context);
    this.setting = setting;
    this.outbox = setting.profile().outbox();
    this.stored = initial;
    this.shards =
        new HostedShards(
            outbox.node(),
            (index, shard) ->
                context.spawnAnonymous(
                    Shard.create(
                        index, shard, setting.profile(), setting.listener(), setting.searchers())));
    this.configured = context.messageAdapter(Shard.Configured.class, done -> new ShardConfigured());
  }

  static Behavior<Command> create(Setting setting, ClusterState initial) {
    return Behaviors.setup(context -> new Node(context, setting, initial));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Deliver.class, this::onDeliver)
        .onMessage(Cancel.class, this::onCancel)
        .onMessage(Publish.class, this::onPublish)
        .onMessage(ShardConfigured.class, done -> onShardConfigured())
        .onMessage(ToMaster.class, forward -> onToMaster(forward.submit()))
        .onMessage(Regroup.class, regroup -> onRegroup(regroup.topology()))
        .build();
  }

  private Behavior<Command> onDeliver(Deliver deliver) {
    ActorRef<Shard.Command> shard = shards.find(deliver.shard());
    if (shard != null) {
      shard.tell(deliver.command());
    } else if (deliver.command() instanceof Shard.Call call) {
      outbox.fail(call.replyTo(), shards.absence(deliver.shard()));
    }
    return this;
  }

  private Behavior<Command> onCancel(Cancel cancel) {
    setting.profile().cancellations().add(cancel.search());
    return this;
  }

  private Behavior<Command> onToMaster(Master.Submit submit) {
    if (master != null) {
      master.tell(submit);
    } else if (submit.replyTo() != null) {
      outbox.fail(submit.replyTo(), Coordinator.NO_MASTER);
    }
    return this;
  }

  private Behavior<Command> onRegroup(Topology next) {
    topology = next;
    if (!next.roster().isMaster(outbox.node())) {
      if (master != null) {
        getContext().stop(master);
      }
      master = null;
    } else if (master == null) {
      master = getContext().spawnAnonymous(Guardian.resuming(Master.create(setting, next, stored)));
    } else {
      master.tell(new Master.Regroup(next));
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

  private Behavior<Command> onShardConfigured() {
    awaitedShards--;
    return acknowledgeIfReady();
  }

  private Behavior<Command> acknowledgeIfReady() {
    while (awaitedShards == 0 && !steps.isEmpty()) {
      acknowledge(steps.remove());
      if (!steps.isEmpty()) {
        begin(steps.element());
      }
    }
    return this;
  }

  private void begin(Publish publish) {
    ClusterState state = publish.state();
    if (publish.step() == Master.Step.APPLY) {
      awaitedShards = shards.apply(state, configured);
    } else {
      shards.assign(state.roster().epoch(), new Neighbours(outbox, requireNonNull(topology)));
      setting.coordinator().tell(new Coordinator.Commit(state));
      setting.onRouted().run();
    }
  }

  private void acknowledge(Publish publish) {
    outbox.send(
        publish.master(),
        new Master.Done(publish.step(), publish.state().version(), outbox.node()));
  }
}
