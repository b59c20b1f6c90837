package dev.shardlab.remote;

import static java.util.Objects.requireNonNull;

import dev.shardlab.metadata.Roster;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.cluster.Member;
import org.jspecify.annotations.Nullable;

/**
 * The cluster singleton. It numbers the members and issues the rosters, which name its own node as
 * the master, so the master runs wherever the singleton does.
 *
 * <p>It issues a roster only once every member has answered it, and each lists them all by age. So
 * a new registrar knows the last epoch, and the oldest survivor has every state that a younger one
 * has acted on.
 */
final class Registrar extends AbstractBehavior<Registrar.Command> {
  private static final Duration TICK = Duration.ofMillis(50);

  /** A call is repeated after so many ticks without an answer. */
  private static final int TICKS_TO_REPEAT = 10;

  interface Command {}

  private record Tick() implements Command {}

  private final Members members;
  private final ActorRefResolver resolver;
  private final Map<Long, Frame.Present> answers = new HashMap<>();
  private final Map<Long, Integer> granted = new HashMap<>();
  private final Map<Long, Frame.Call> lastCalls = new HashMap<>();
  private Frame.@Nullable Register register;
  private long epoch;
  private int nodesNumbered;
  private long ticks;

  private Registrar(ActorContext<Command> context, Members members) {
    super(context);
    this.members = members;
    this.resolver = ActorRefResolver.get(context.getSystem());
  }

  static Behavior<Command> create(Members members) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  timers.startTimerWithFixedDelay(new Tick(), TICK);
                  return new Registrar(context, members);
                }));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Frame.Present.class, this::onPresent)
        .onMessage(Tick.class, tick -> onTick())
        .build();
  }

  private Behavior<Command> onPresent(Frame.Present present) {
    answers.put(present.member(), present);
    epoch = Math.max(epoch, present.epoch());
    nodesNumbered = Math.max(nodesNumbered, present.nodesNumbered());
    return review();
  }

  private Behavior<Command> onTick() {
    if (++ticks % TICKS_TO_REPEAT == 0) {
      lastCalls.clear();
    }
    return review();
  }

  private Behavior<Command> review() {
    if (members.oldest().filter(this::isOwn).isEmpty()) {
      return this; // It is being handed over.
    }
    String terms = Members.termsOf(members.self());
    List<Member> all =
        members.oldestFirst().stream()
            .filter(member -> Members.termsOf(member).equals(terms))
            .toList();
    Set<Long> ids = all.stream().map(Members::idOf).collect(Collectors.toSet());
    answers.keySet().retainAll(ids);
    granted.keySet().retainAll(ids);
    if (answers.size() == all.size()) {
      all.stream()
          .filter(member -> cardOf(member) == null)
          .forEach(member -> granted.computeIfAbsent(Members.idOf(member), id -> nodesNumbered++));
    }
    if (all.stream().allMatch(member -> cardOf(member) != null)) {
      issue(all);
    }
    // The master hears last, so that the others know the epoch of its first publication.
    List<Member> behind = all.stream().filter(member -> !isUpToDate(member)).toList();
    boolean othersLackIt =
        behind.stream().anyMatch(member -> !isOwn(member) && cardOf(member) != null);
    behind.forEach(member -> call(member, isOwn(member) && othersLackIt ? null : register));
    return this;
  }

  private void issue(List<Member> all) {
    Map<Boolean, List<Roster.Seat>> byData =
        all.stream()
            .collect(
                Collectors.partitioningBy(
                    Members::holdsData,
                    Collectors.mapping(
                        member -> new Roster.Seat(requireNonNull(cardOf(member)).node(), 0),
                        Collectors.toList())));
    List<Roster.Seat> seats = requireNonNull(byData.get(true));
    List<Roster.Seat> guests = requireNonNull(byData.get(false));
    if (register == null || !register.roster().equals(new Roster(epoch, seats, guests))) {
      List<Frame.Card> cards = all.stream().map(member -> requireNonNull(cardOf(member))).toList();
      register = new Frame.Register(new Roster(++epoch, seats, guests), cards, nodesNumbered);
    }
  }

  private void call(Member member, Frame.@Nullable Register newest) {
    long id = Members.idOf(member);
    Frame.Call call =
        new Frame.Call(
            Members.idOf(members.self()),
            resolver.toSerializationFormat(getContext().getSelf()),
            granted.get(id),
            cardOf(member) == null ? null : newest);
    if (!call.equals(lastCalls.put(id, call))) {
      resolver.resolveActorRef(member.address() + Attendant.PATH).tell(call);
    }
  }

  private boolean isUpToDate(Member member) {
    Frame.Present answer = answers.get(Members.idOf(member));
    return answer != null
        && answer.card() != null
        && (register == null || answer.epoch() == register.roster().epoch());
  }

  private boolean isOwn(Member member) {
    return Members.idOf(member) == Members.idOf(members.self());
  }

  private Frame.@Nullable Card cardOf(Member member) {
    Frame.Present answer = answers.get(Members.idOf(member));
    return answer == null ? null : answer.card();
  }
}
