package dev.shardlab.cluster;

import static java.util.Objects.requireNonNull;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.operation.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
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

  sealed interface Command {}

  /** Comes from a client in this JVM, never from another node. */
  record Run<R>(Operation<R> operation, CompletableFuture<R> result) implements Command {}

  /** Comes before any request. */
  record Join(Topology topology) implements Command {}

  record Commit(ClusterState state) implements Command {}

  record Finished() implements Command {}

  private final ClusterOptions options;
  private final Outbox outbox;
  private final ActorRef<Scrolls.Command> scrolls;
  private final SplittableRandom random;
  private final Deque<Run<?>> waiting = new ArrayDeque<>();
  private @Nullable Topology topology;
  private ClusterState state = ClusterState.EMPTY;
  private int running;

  private Coordinator(ActorContext<Command> context, ClusterOptions options, Outbox outbox) {
    super(context);
    this.options = options;
    this.outbox = outbox;
    this.scrolls = context.spawn(Scrolls.create(outbox), "scrolls");
    this.random = new SplittableRandom(options.seed() + outbox.node()).split();
  }

  static Behavior<Command> create(ClusterOptions options, Outbox outbox) {
    return Behaviors.setup(context -> new Coordinator(context, options, outbox));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Run.class, this::onRun)
        .onMessage(Finished.class, finished -> onFinished())
        .onMessage(Commit.class, this::onCommit)
        .onMessage(Join.class, this::onJoin)
        .build();
  }

  private Behavior<Command> onRun(Run<?> run) {
    if (running < MAX_RUNNING) {
      start(run);
    } else if (waiting.size() < MAX_WAITING) {
      waiting.add(run);
    } else {
      run.result()
          .completeExceptionally(Failure.rejected("coordinator", MAX_WAITING).toException());
    }
    return this;
  }

  private Behavior<Command> onFinished() {
    running--;
    if (!waiting.isEmpty()) {
      start(waiting.remove());
    }
    return this;
  }

  private void start(Run<?> run) {
    running++;
    Job.Setting setting =
        new Job.Setting(options, outbox, requireNonNull(topology), scrolls, state, random.split());
    getContext().spawnAnonymous(Job.create(run, setting, getContext().getSelf()));
  }

  private Behavior<Command> onCommit(Commit commit) {
    state = commit.state();
    return this;
  }

  private Behavior<Command> onJoin(Join join) {
    topology = join.topology();
    return this;
  }
}
