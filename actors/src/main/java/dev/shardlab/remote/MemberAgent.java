package dev.shardlab.remote;

import static java.util.Objects.requireNonNull;

import dev.shardlab.engine.EngineException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;
import org.jspecify.annotations.Nullable;

/**
 * Receives every {@link Frame} that is sent to this JVM. It answers the {@link RosterPublisher},
 * passes rosters on to its node, and tells the node when it is out of the cluster.
 */
final class MemberAgent extends AbstractBehavior<MemberAgent.Command> {
  static final String NAME = "member-agent";
  static final String PATH = "/user/" + NAME;

  private static final Duration TICK = Duration.ofMillis(500);

  interface Command {}

  private record Started(Frame.NodeContact contact) implements Command {}

  private record Tick() implements Command {}

  private final MembershipView members;
  private final Channels channels;
  private final MajorityGuard majority;
  private final LocalNode localNode;
  private final ActorRefResolver resolver;
  private @Nullable Integer node;
  private Frame.@Nullable NodeContact contact;
  private Frame.@Nullable Poll lastPoll;
  private long epoch;
  private int nextNodeNumber;

  private MemberAgent(
      ActorContext<Command> context,
      MembershipView members,
      Channels channels,
      MajorityGuard majority,
      LocalNode localNode) {
    super(context);
    this.members = members;
    this.channels = channels;
    this.majority = majority;
    this.localNode = localNode;
    this.resolver = ActorRefResolver.get(context.getSystem());
  }

  static Behavior<Command> create(
      MembershipView members, Channels channels, MajorityGuard majority, LocalNode localNode) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  timers.startTimerWithFixedDelay(new Tick(), TICK);
                  return new MemberAgent(context, members, channels, majority, localNode);
                }));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Frame.Chunk.class, this::onChunk)
        .onMessage(Frame.Ack.class, this::onAck)
        .onMessage(Frame.Poll.class, this::onPoll)
        .onMessage(Started.class, this::onStarted)
        .onMessage(Tick.class, tick -> onTick())
        .onSignal(PostStop.class, stopped -> onStop())
        .build();
  }

  /** A chunk may be meant for an earlier JVM at this address. */
  private Behavior<Command> onChunk(Frame.Chunk chunk) {
    if (node != null && chunk.to() == node) {
      channels.onChunk(chunk);
    }
    return this;
  }

  private Behavior<Command> onAck(Frame.Ack ack) {
    channels.onAck(ack);
    return this;
  }

  /**
   * Only the oldest member's publisher is answered, so a replaced one cannot deliver a stale
   * roster.
   */
  private Behavior<Command> onPoll(Frame.Poll poll) {
    if (members
        .oldest()
        .filter(oldest -> MembershipView.idOf(oldest) == poll.publisher())
        .isEmpty()) {
      return this;
    }
    lastPoll = poll;
    if (node == null && poll.node() != null) {
      start(poll.node());
    }
    if (node != null && poll.update() != null && poll.update().roster().epoch() > epoch) {
      adopt(node, poll.update());
    }
    return answer(poll);
  }

  private void start(int number) {
    node = number;
    nextNodeNumber = number + 1;
    ActorRef<Command> self = getContext().getSelf();
    String path = resolver.toSerializationFormat(self);
    localNode.start(
        number, actors -> self.tell(new Started(new Frame.NodeContact(number, path, actors))));
  }

  private Behavior<Command> onStarted(Started started) {
    contact = started.contact();
    return answer(requireNonNull(lastPoll));
  }

  private void adopt(int own, Frame.RosterUpdate update) {
    epoch = update.roster().epoch();
    nextNodeNumber = Math.max(nextNodeNumber, update.nextNodeNumber());
    Map<Integer, Consumer<Frame>> peers = new TreeMap<>();
    Map<Integer, byte[]> actors = new TreeMap<>();
    for (Frame.NodeContact other : update.contacts()) {
      actors.put(other.node(), other.actors());
      if (other.node() != own) {
        peers.put(other.node(), resolver.resolveActorRef(other.agent())::tell);
      }
    }
    channels.connect(own, peers);
    members.report(majority);
    localNode.topologyChanged(update.roster(), actors);
  }

  private Behavior<Command> answer(Frame.Poll poll) {
    resolver
        .resolveActorRef(poll.replyTo())
        .tell(
            new Frame.PollReply(
                MembershipView.idOf(members.self()), contact, epoch, nextNodeNumber));
    return this;
  }

  private Behavior<Command> onTick() {
    channels.tick();
    members.report(majority);
    Member self = members.self();
    String own = MembershipView.compatibilityOf(self);
    String theirs = members.oldest().map(MembershipView::compatibilityOf).orElse(own);
    boolean isAlone = epoch > 0 && !MembershipView.holdsData(self) && members.oldest().isEmpty();
    if (!theirs.equals(own)) {
      localNode.end(
          EngineException.illegalArgument(
              "the cluster runs as [" + theirs + "], so it cannot be joined as [" + own + "]"));
    } else if (self.status().equals(MemberStatus.down()) || isAlone) {
      localNode.end(ClusterLifecycle.lost());
    }
    return this;
  }

  private Behavior<Command> onStop() {
    channels.connect(0, Map.of());
    return this;
  }
}
