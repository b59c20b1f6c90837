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
 * A JVM's one door for frames. It answers the {@link Registrar}, passes rosters on to its node, and
 * tells the node when it is out of the cluster.
 */
final class Attendant extends AbstractBehavior<Attendant.Command> {
  static final String NAME = "attendant";
  static final String PATH = "/user/" + NAME;

  private static final Duration TICK = Duration.ofMillis(500);

  interface Command {}

  private record Started(Frame.Card card) implements Command {}

  private record Tick() implements Command {}

  private final Members members;
  private final Channels channels;
  private final Standing standing;
  private final Tenant tenant;
  private final ActorRefResolver resolver;
  private @Nullable Integer node;
  private Frame.@Nullable Card card;
  private Frame.@Nullable Call lastCall;
  private long epoch;
  private int nodesNumbered;

  private Attendant(
      ActorContext<Command> context,
      Members members,
      Channels channels,
      Standing standing,
      Tenant tenant) {
    super(context);
    this.members = members;
    this.channels = channels;
    this.standing = standing;
    this.tenant = tenant;
    this.resolver = ActorRefResolver.get(context.getSystem());
  }

  static Behavior<Command> create(
      Members members, Channels channels, Standing standing, Tenant tenant) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  timers.startTimerWithFixedDelay(new Tick(), TICK);
                  return new Attendant(context, members, channels, standing, tenant);
                }));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Frame.Chunk.class, this::onChunk)
        .onMessage(Frame.Receipt.class, this::onReceipt)
        .onMessage(Frame.Call.class, this::onCall)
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

  private Behavior<Command> onReceipt(Frame.Receipt receipt) {
    channels.onReceipt(receipt);
    return this;
  }

  /**
   * Only the oldest is heard, so no roster of a registrar can follow an answer to its successor.
   */
  private Behavior<Command> onCall(Frame.Call call) {
    if (members.oldest().filter(oldest -> Members.idOf(oldest) == call.caller()).isEmpty()) {
      return this;
    }
    lastCall = call;
    if (node == null && call.node() != null) {
      start(call.node());
    }
    if (node != null && call.register() != null && call.register().roster().epoch() > epoch) {
      adopt(node, call.register());
    }
    return answer(call);
  }

  private void start(int number) {
    node = number;
    nodesNumbered = number + 1;
    ActorRef<Command> self = getContext().getSelf();
    String path = resolver.toSerializationFormat(self);
    tenant.start(number, actors -> self.tell(new Started(new Frame.Card(number, path, actors))));
  }

  private Behavior<Command> onStarted(Started started) {
    card = started.card();
    return answer(requireNonNull(lastCall));
  }

  private void adopt(int own, Frame.Register register) {
    epoch = register.roster().epoch();
    nodesNumbered = Math.max(nodesNumbered, register.nodesNumbered());
    Map<Integer, Consumer<Frame>> peers = new TreeMap<>();
    Map<Integer, byte[]> actors = new TreeMap<>();
    for (Frame.Card other : register.cards()) {
      actors.put(other.node(), other.actors());
      if (other.node() != own) {
        peers.put(other.node(), resolver.resolveActorRef(other.attendant())::tell);
      }
    }
    channels.connect(own, peers);
    members.report(standing);
    tenant.regroup(register.roster(), actors);
  }

  private Behavior<Command> answer(Frame.Call call) {
    resolver
        .resolveActorRef(call.replyTo())
        .tell(new Frame.Present(Members.idOf(members.self()), card, epoch, nodesNumbered));
    return this;
  }

  private Behavior<Command> onTick() {
    channels.tick();
    members.report(standing);
    Member self = members.self();
    String own = Members.termsOf(self);
    String theirs = members.oldest().map(Members::termsOf).orElse(own);
    boolean isDeserted = epoch > 0 && !Members.holdsData(self) && members.oldest().isEmpty();
    if (!theirs.equals(own)) {
      tenant.end(
          EngineException.illegalArgument(
              "the cluster runs as [" + theirs + "], so it cannot be joined as [" + own + "]"));
    } else if (self.status().equals(MemberStatus.down()) || isDeserted) {
      tenant.end(Participant.lost());
    }
    return this;
  }

  private Behavior<Command> onStop() {
    channels.connect(0, Map.of());
    return this;
  }
}
