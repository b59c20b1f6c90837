package dev.shardlab.coordinator;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Reply;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.node.Master;
import dev.shardlab.node.Topology;
import dev.shardlab.operation.Operation;
import dev.shardlab.shard.NodeContext;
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
public final class Coordinator extends AbstractBehavior<Coordinator.Command> {
  public static final int MAX_RUNNING = 64;
  static final int MAX_WAITING = 1000;

  /** Each holds an HTTP connection, so this leaves half of those to other requests. */
  public static final int MAX_AWAITING_STATE = 512;

  /**
   * @param patience how long a call waits for its answer
   * @param timesNodes whether response times are measured, for adaptive replica selection
   */
  public record Options(Duration patience, boolean timesNodes, long seed) {}

  public sealed interface Command {}

  /** Comes from a client in this JVM, never from another node. */
  public record Run<R>(Operation<R> operation, CompletableFuture<R> result) implements Command {}

  public record TopologyChanged(Topology topology) implements Command {}

  public record Commit(ClusterState state) implements Command {}

  /** A job asks for the newest {@link ClusterView}. */
  record GetView(ReplyTo replyTo) implements Command, Call {}

  /**
   * A job asks for the first {@link ClusterView} with such a state, and does nothing until then.
   */
  record AwaitState(long job, Predicate<ClusterState> wanted, ReplyTo replyTo)
      implements Command, Call {}

  /** A job has begun to wait for a node's shard searches. */
  record NodeQueried(int node) implements Command {}

  /** All of those searches have been answered or have timed out. */
  record NodeAnswered(int node, Duration after) implements Command {}

  record Finished(long job) implements Command {}

  /** The cluster as this node sees it. */
  record ClusterView(Topology topology, ClusterState state, Set<Integer> slowNodes) {}

  private final Job.Environment environment;
  private final Outbox outbox;
  private final SplittableRandom random;
  private final Map<Long, ActorRef<Reply>> running = new LinkedHashMap<>();

  /** Those of the running jobs that do not count against the limit. */
  private final Map<Long, AwaitState> awaitingState = new LinkedHashMap<>();

  private final Deque<Run<?>> waiting = new ArrayDeque<>();
  private final AdaptiveReplicaSelection selection = new AdaptiveReplicaSelection();
  private ClusterState state;
  private long jobCount;

  /** Null while this node is not in the roster. */
  private @Nullable Topology topology;

  /** The epoch in which this node last joined. A state from before it may be stale. */
  private long joinedEpoch;

  private Coordinator(
      ActorContext<Command> context, Options options, NodeContext node, ClusterState initial) {
    super(context);
    this.outbox = node.outbox();

    this.environment =
        new Job.Environment(node, options.patience(), options.timesNodes(), context.getSelf());
    this.random = new SplittableRandom(options.seed()).split();
    this.state = initial;
  }

  public static Behavior<Command> create(Options options, NodeContext node, ClusterState initial) {
    return Behaviors.setup(context -> new Coordinator(context, options, node, initial));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Run.class, this::onRun)
        .onMessage(Finished.class, this::onFinished)
        .onMessage(Commit.class, this::onCommit)
        .onMessage(NodeQueried.class, this::onNodeQueried)
        .onMessage(NodeAnswered.class, this::onNodeAnswered)
        .onMessage(GetView.class, this::onGetView)
        .onMessage(AwaitState.class, this::onAwaitState)
        .onMessage(
            TopologyChanged.class, topologyChanged -> onTopologyChanged(topologyChanged.topology()))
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
    ClusterView view = view();
    if (view == null) {
      run.result().completeExceptionally(Master.NO_MASTER.toException());
    } else {
      long number = jobCount++;
      Behavior<Reply> job = Job.create(number, run, environment, view, random.split());
      Failure.catching(
          () -> running.put(number, getContext().spawnAnonymous(job)),
          run.result()::completeExceptionally);
    }
  }

  /** Null outside the roster. Reads are then refused too, since this node's copies may be stale. */
  private @Nullable ClusterView view() {
    return topology == null || state.roster().epoch() < joinedEpoch
        ? null
        : new ClusterView(
            topology,
            state,
            state.settings().selectsReplicasAdaptively() ? selection.slowNodes() : Set.of());
  }

  private Behavior<Command> onGetView(GetView request) {
    ClusterView view = view();
    if (view == null) {
      outbox.fail(request.replyTo(), Master.NO_MASTER);
    } else {
      outbox.reply(request.replyTo(), view);
    }
    return this;
  }

  private Behavior<Command> onAwaitState(AwaitState await) {
    if (await.wanted().test(state)) {
      return onGetView(new GetView(await.replyTo()));
    }
    if (awaitingState.size() == MAX_AWAITING_STATE) {
      outbox.fail(await.replyTo(), Failure.rejected("cluster_state_wait", MAX_AWAITING_STATE));
      return this;
    }
    awaitingState.put(await.job(), await);
    return startWaiting();
  }

  private Behavior<Command> onNodeQueried(NodeQueried queried) {
    selection.queried(queried.node());
    return this;
  }

  private Behavior<Command> onNodeAnswered(NodeAnswered answered) {
    selection.answered(answered.node(), answered.after());
    return this;
  }

  private Behavior<Command> onCommit(Commit commit) {
    state = commit.state();
    for (AwaitState await : List.copyOf(awaitingState.values())) {
      if (await.wanted().test(state)) {
        awaitingState.remove(await.job());
        onGetView(new GetView(await.replyTo()));
      }
    }
    return this;
  }

  private Behavior<Command> onTopologyChanged(Topology next) {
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
