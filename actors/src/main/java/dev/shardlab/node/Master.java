package dev.shardlab.node;

import static java.util.Objects.requireNonNull;

import dev.shardlab.metadata.Allocator;
import dev.shardlab.metadata.Balancer;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.shard.NodeContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/**
 * Owns the cluster state, on the first node of the roster. A state is published in three steps, and
 * every node in the roster finishes one before any starts the next. A node that does not answer
 * delays the others until it is removed from the roster.
 */
public final class Master extends AbstractBehavior<Master.Command> {
  static final Duration RESEND = Duration.ofMillis(500);

  public static final Failure NO_MASTER =
      new Failure(
          503,
          "cluster_block_exception",
          "blocked by: [SERVICE_UNAVAILABLE/2/no master];",
          Map.of(),
          null);

  public enum Step {
    /** Nodes keep the state and do nothing else. After this, any successor will have it. */
    STORE,
    /** They start, configure and close their shards. */
    APPLY,
    /** Requests are routed by it, and so never to a shard that is not ready. */
    ROUTE
  }

  public sealed interface Command {}

  /** A report from a primary needs no reply: the next state shows what came of it. */
  public record Submit(Change change, @Nullable ReplyTo replyTo) implements Command, Call {}

  record TopologyChanged(Topology topology) implements Command {}

  public record Done(Step step, long version, int node) implements Command {}

  /** The last message from the node. Unlike a stop, it leaves no change unanswered. */
  record Resign() implements Command {}

  private record Resend() implements Command {}

  private record Pending(long version, ReplyTo replyTo) {}

  private final NodeContext node;
  private final TimerScheduler<Command> timers;
  private final SplittableRandom random;
  private final LongConsumer onStored;
  private final Deque<Pending> pending = new ArrayDeque<>();
  private final Set<Integer> awaited = new TreeSet<>();
  private Topology topology;

  /** With every change so far. Those that come during a publication share the next. */
  private ClusterState state;

  private ClusterState published;
  private Step step = Step.ROUTE;

  private Master(
      ActorContext<Command> context,
      TimerScheduler<Command> timers,
      Node.Environment environment,
      Topology topology,
      ClusterState inherited) {
    super(context);
    this.timers = timers;
    this.node = environment.nodeContext();
    this.onStored = environment.onStored();
    // Seeded by the epoch, so that a new master does not repeat the last one's index UUIDs.
    this.random =
        new SplittableRandom(environment.seed() + (topology.roster().epoch() << Integer.SIZE));
    this.topology = topology;
    this.state = inherited;
    this.published = inherited;
  }

  /** It publishes nothing until it is sent a {@link TopologyChanged} or a change. */
  static Behavior<Command> create(
      Node.Environment environment, Topology topology, ClusterState inherited) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> new Master(context, timers, environment, topology, inherited)));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Submit.class, this::onSubmit)
        .onMessage(Done.class, this::onDone)
        .onMessage(Resign.class, resign -> onResign())
        .onMessage(
            TopologyChanged.class, topologyChanged -> onTopologyChanged(topologyChanged.topology()))
        .onMessage(
            Resend.class, resend -> send(number -> !node.outbox().transport().isBackedUp(number)))
        .build();
  }

  private Behavior<Command> onTopologyChanged(Topology next) {
    topology = next;
    if (!next.roster().equals(state.roster())) {
      adopt(state.with(next.roster()));
      awaited.clear();
    }
    return proceed();
  }

  private Behavior<Command> onResign() {
    pending.forEach(change -> node.outbox().fail(change.replyTo(), NO_MASTER));
    return Behaviors.stopped();
  }

  private Behavior<Command> onSubmit(Submit submit) {
    ReplyTo replyTo = submit.replyTo();
    Failure.guard(
        () -> apply(submit),
        failure -> {
          if (replyTo != null) {
            node.outbox().fail(replyTo, failure);
          }
        });
    return proceed();
  }

  private void apply(Submit submit) {
    Change.Context context =
        new Change.Context(
            node.engine(), topology.roster().members().size(), node.clock().millis(), random);
    ClusterState changed = submit.change().apply(state, context);
    if (!changed.equals(state)) {
      adopt(changed);
    }
    // Even a no-op waits, since the earlier change that made it one may not be published yet.
    if (submit.replyTo() != null) {
      pending.add(new Pending(state.version(), submit.replyTo()));
    }
  }

  private void adopt(ClusterState changed) {
    state = Allocator.settle(changed.withVersion(state.version() + 1));
  }

  private Behavior<Command> onDone(Done done) {
    if (done.step() != step
        || done.version() != published.version()
        || !awaited.remove(done.node())
        || !awaited.isEmpty()) {
      return this;
    }
    return switch (step) {
      case STORE -> {
        onStored.accept(published.roster().epoch());
        yield start(Step.APPLY);
      }
      case APPLY -> start(Step.ROUTE);
      case ROUTE -> {
        timers.cancel(new Resend());
        answerUpTo(published);
        yield proceed();
      }
    };
  }

  /** Starts a publication if one is due and none is under way. */
  private Behavior<Command> proceed() {
    if (!awaited.isEmpty()) {
      return this;
    }
    if (state.version() == published.version()) {
      answerUpTo(published);
      // Only a distributed cluster gains nodes, so only that needs rebalancing.
      ClusterState spread = node.outbox().transport().spansJvms() ? Balancer.step(state) : state;
      if (spread.equals(state)) {
        return this;
      }
      adopt(spread);
    }
    published = state;
    return start(Step.STORE);
  }

  private void answerUpTo(ClusterState routed) {
    while (!pending.isEmpty() && pending.element().version() <= routed.version()) {
      node.outbox().reply(pending.remove().replyTo(), routed);
    }
  }

  private Behavior<Command> start(Step next) {
    step = next;
    awaited.addAll(topology.members().keySet());
    return send(number -> true);
  }

  private Behavior<Command> send(Predicate<Integer> receivers) {
    Node.Publish publish =
        new Node.Publish(step, published, node.outbox().addressOf(getContext().getSelf()));
    awaited.stream()
        .filter(receivers)
        .forEach(
            number ->
                node.outbox().send(requireNonNull(topology.members().get(number)).node(), publish));
    timers.startSingleTimer(new Resend(), RESEND);
    return this;
  }
}
