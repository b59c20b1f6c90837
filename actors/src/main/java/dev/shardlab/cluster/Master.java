package dev.shardlab.cluster;

import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;

/**
 * Owns the cluster state. A change is published in two steps, so that no coordinator routes to a
 * shard that is not ready: first every node applies it, and then the coordinators are told.
 */
final class Master extends AbstractBehavior<Master.Command> {
  sealed interface Command {}

  record Submit(Change change, ReplyTo replyTo) implements Command {}

  /** A node has applied every state up to this version. */
  record Applied(int node, long version) implements Command {}

  /** A silent node must not hold up the others for ever. */
  private record Overdue(long version) implements Command {}

  private record Pending(ClusterState state, ReplyTo replyTo) {}

  private final ClusterOptions options;
  private final Outbox outbox;
  private final List<Member> members;
  private final TimerScheduler<Command> timers;
  private final SplittableRandom random;
  private final long[] appliedVersions;
  private final Deque<Pending> pending = new ArrayDeque<>();
  private ClusterState state = ClusterState.EMPTY;

  private Master(
      ActorContext<Command> context,
      TimerScheduler<Command> timers,
      ClusterOptions options,
      Outbox outbox,
      List<Member> members) {
    super(context);
    this.timers = timers;
    this.options = options;
    this.outbox = outbox;
    this.members = members;
    this.random = new SplittableRandom(options.seed());
    this.appliedVersions = new long[members.size()];
  }

  static Behavior<Command> create(ClusterOptions options, Outbox outbox, List<Member> members) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(timers -> new Master(context, timers, options, outbox, members)));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Submit.class, this::onSubmit)
        .onMessage(Applied.class, this::onApplied)
        .onMessage(Overdue.class, overdue -> commitUpTo(overdue.version()))
        .build();
  }

  private Behavior<Command> onSubmit(Submit submit) {
    Failure.guard(() -> apply(submit), failure -> outbox.fail(submit.replyTo(), failure));
    return commitApplied();
  }

  private void apply(Submit submit) {
    Change.Context context =
        new Change.Context(options.engine(), members.size(), options.clock().millis(), random);
    ClusterState changed = submit.change().apply(state, context);
    if (!changed.equals(state)) {
      state = changed.withVersion(state.version() + 1);
      Node.Apply apply = new Node.Apply(state, outbox.addressOf(getContext().getSelf()));
      members.forEach(member -> outbox.send(member.node(), apply));
    }
    // Even a change of nothing waits: what made it needless may still be on its way.
    pending.add(new Pending(state, submit.replyTo()));
    timers.startSingleTimer(new Overdue(state.version()), options.patience().dividedBy(2));
  }

  private Behavior<Command> onApplied(Applied applied) {
    appliedVersions[applied.node()] = applied.version();
    return commitApplied();
  }

  private Behavior<Command> commitApplied() {
    return commitUpTo(Arrays.stream(appliedVersions).min().orElseThrow());
  }

  private Behavior<Command> commitUpTo(long version) {
    while (!pending.isEmpty() && pending.element().state().version() <= version) {
      Pending done = pending.remove();
      timers.cancel(new Overdue(done.state().version()));
      members.forEach(
          member -> outbox.send(member.coordinator(), new Coordinator.Commit(done.state())));
      outbox.reply(done.replyTo(), done.state());
    }
    return this;
  }
}
