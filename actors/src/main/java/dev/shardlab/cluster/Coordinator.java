package dev.shardlab.cluster;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Reply;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.operation.Operation;
import dev.shardlab.shard.NodeProfile;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/**
 * Takes a node's requests, and runs each as a {@link Job} on the newest state. Mailboxes have no
 * limit, so this is where the work in flight is bounded.
 */
final class Coordinator extends AbstractBehavior<Coordinator.Command> {
  static final int MAX_RUNNING = 64;
  static final int MAX_WAITING = 1000;

  /** Each holds an HTTP connection, so this leaves half of those to other requests. */
  static final int MAX_AWAITING_STATE = 512;

  static final Failure NO_MASTER =
      new Failure(
          503,
          "cluster_block_exception",
          "blocked by: [SERVICE_UNAVAILABLE/2/no master];",
          Map.of(),
          null);

  sealed interface Command {}

  /** Comes from a client in this JVM, never from another node. */
  record Run<R>(Operation<R> operation, CompletableFuture<R> result) implements Command {}

  record Regroup(Topology topology) implements Command {}

  record Commit(ClusterState state) implements Command {}

  /** A job asks for the newest {@link Outlook}. */
  record Look(ReplyTo replyTo) implements Command, Call {}

  /** A job asks for the first {@link Outlook} with such a state, and does nothing until then. */
  record AwaitState(long job, Predicate<ClusterState> wanted, ReplyTo replyTo)
      implements Command, Call {}

  /** A job has begun to wait for a node's shard searches. */
  record Asked(int node) implements Command {}

  /** It has heard from them all, or given up. */
  record Heard(int node, Duration after) implements Command {}

  record Finished(long job) implements Command {}

  /** The cluster as this node sees it. */
  record Outlook(Topology topology, ClusterState state, Set<Integer> laggards) {}

  private final Job.Setting setting;
  private final Outbox outbox;
  private final SplittableRandom random;
  private final Map<Long, ActorRef<Reply>> running = new LinkedHashMap<>();

  /** Those of the running jobs that do not count against the limit. */
  private final Map<Long, AwaitState> awaitingState = new LinkedHashMap<>();

  private final Deque<Run<?>> waiting = new ArrayDeque<>();
  private final Laggards laggards = new Laggards();
  private ClusterState state;
  private long jobCount;

  /** Null while this node is out of the cluster. */
  private @Nullable Topology topology;

  /** Older states may lack what was done while this node was out. */
  private long joinedEpoch;

  private Coordinator(
      ActorContext<Command> context,
      ClusterOptions options,
      NodeProfile node,
      ClusterState initial) {
    super(context);
    this.outbox = node.outbox();
    // Live nodes share the cores of one JVM, so none is slower than another.
    boolean timesNodes =
        options.transport().spansJvms() || (options.simulation() != null && options.nodes() > 1);
    this.setting = new Job.Setting(node, options.patience(), timesNodes, context.getSelf());
    this.random = new SplittableRandom(options.seed()).split();
    this.state = initial;
  }

  static Behavior<Command> create(ClusterOptions options, NodeProfile node, ClusterState initial) {
    return Behaviors.setup(context -> new Coordinator(context, options, node, initial));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Run.class, this::onRun)
        .onMessage(Finished.class, this::onFinished)
        .onMessage(Commit.class, this::onCommit)
        .onMessage(Asked.class, this::onAsked)
        .onMessage(Heard.class, this::onHeard)
        .onMessage(Look.class, this::onLook)
        .onMessage(AwaitState.class, this::onAwaitState)
        .onMessage(Regroup.class, regroup -> onRegroup(regroup.topology()))
        .build();
  }

  private Behavior<Command> onRun(Run<?> run) {
    if (hasRoom()) {
      start(run);
    } else if (waiting.size() < MAX_WAITING) {
      waiting.add(run);
    } else {
      run.result()
          .completeExceptionally(Failure.rejected("coordinator", MAX_WAITING).toException());
    }
    return this;
  }

  private Behavior<Command> onFinished(Finished finished) {
    running.remove(finished.job());
    awaitingState.remove(finished.job());
    return startWaiting();
  }

  private boolean hasRoom() {
    return running.size() - awaitingState.size() < MAX_RUNNING;
  }

  private Behavior<Command> startWaiting() {
    while (!waiting.isEmpty() && hasRoom()) {
      start(waiting.remove());
    }
    return this;
  }

  private void start(Run<?> run) {
    Outlook outlook = outlook();
    if (outlook == null) {
      run.result().completeExceptionally(NO_MASTER.toException());
    } else {
      long number = jobCount++;
      Behavior<Reply> job = Job.create(number, run, setting, outlook, random.split());
      Failure.catching(
          () -> running.put(number, getContext().spawnAnonymous(job)),
          run.result()::completeExceptionally);
    }
  }

  /** A node that is out refuses reads too: it cannot know how stale its copies are. */
  private @Nullable Outlook outlook() {
    return topology == null || state.roster().epoch() < joinedEpoch
        ? null
        : new Outlook(
            topology,
            state,
            state.settings().selectsReplicasAdaptively() ? laggards.next() : Set.of());
  }

  private Behavior<Command> onLook(Look look) {
    Outlook outlook = outlook();
    if (outlook == null) {
      outbox.fail(look.replyTo(), NO_MASTER);
    } else {
      outbox.reply(look.replyTo(), outlook);
    }
    return this;
  }

  private Behavior<Command> onAwaitState(AwaitState await) {
    if (await.wanted().test(state)) {
      return onLook(new Look(await.replyTo()));
    }
    if (awaitingState.size() == MAX_AWAITING_STATE) {
      outbox.fail(await.replyTo(), Failure.rejected("cluster_state_wait", MAX_AWAITING_STATE));
      return this;
    }
    awaitingState.put(await.job(), await);
    return startWaiting();
  }

  private Behavior<Command> onAsked(Asked asked) {
    laggards.asked(asked.node());
    return this;
  }

  private Behavior<Command> onHeard(Heard heard) {
    laggards.answered(heard.node(), heard.after());
    return this;
  }

  private Behavior<Command> onCommit(Commit commit) {
    state = commit.state();
    for (AwaitState await : List.copyOf(awaitingState.values())) {
      if (await.wanted().test(state)) {
        awaitingState.remove(await.job());
        onLook(new Look(await.replyTo()));
      }
    }
    return this;
  }

  private Behavior<Command> onRegroup(Topology next) {
    if (topology == null) {
      joinedEpoch = next.roster().epoch();
    } else {
      Reply.Disconnected lost = new Reply.Disconnected(topology.lostIn(next, outbox.node()));
      running.values().forEach(job -> job.tell(lost));
    }
    topology = next.roster().has(outbox.node()) ? next : null;
    return this;
  }
}
