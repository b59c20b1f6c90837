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
 * a new publisher knows the last epoch, and the oldest survivor has every state that a younger one
 * has acted on.
 */
final class RosterPublisher extends AbstractBehavior<RosterPublisher.Command> {
  private static final Duration TICK = Duration.ofMillis(50);

  /** A poll is repeated after so many ticks without an answer. */
  private static final int TICKS_TO_REPEAT = 10;

  interface Command {}

  private record Tick() implements Command {}

  private final MembershipView members;
  private final ActorRefResolver resolver;
  private final Map<Long, Frame.PollReply> answers = new HashMap<>();
  private final Map<Long, Integer> assignedNumbers = new HashMap<>();
  private final Map<Long, Frame.Poll> lastPolls = new HashMap<>();
  private Frame.@Nullable RosterUpdate update;
  private long epoch;
  private int nextNodeNumber;
  private long ticks;

  private RosterPublisher(ActorContext<Command> context, MembershipView members) {
    super(context);
    this.members = members;
    this.resolver = ActorRefResolver.get(context.getSystem());
  }

  static Behavior<Command> create(MembershipView members) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  timers.startTimerWithFixedDelay(new Tick(), TICK);
                  return new RosterPublisher(context, members);
                }));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Frame.PollReply.class, this::onPollReply)
        .onMessage(Tick.class, tick -> onTick())
        .build();
  }

  private Behavior<Command> onPollReply(Frame.PollReply reply) {
    answers.put(reply.member(), reply);
    epoch = Math.max(epoch, reply.epoch());
    nextNodeNumber = Math.max(nextNodeNumber, reply.nextNodeNumber());
    return review();
  }

  private Behavior<Command> onTick() {
    if (++ticks % TICKS_TO_REPEAT == 0) {
      lastPolls.clear();
    }
    return review();
  }

  private Behavior<Command> review() {
    if (members.oldest().filter(this::isOwn).isEmpty()) {
      return this; // It is being handed over.
    }
    String compatibility = MembershipView.compatibilityOf(members.self());
    List<Member> all =
        members.oldestFirst().stream()
            .filter(member -> MembershipView.compatibilityOf(member).equals(compatibility))
            .toList();
    Set<Long> ids = all.stream().map(MembershipView::idOf).collect(Collectors.toSet());
    answers.keySet().retainAll(ids);
    assignedNumbers.keySet().retainAll(ids);
    if (answers.size() == all.size()) {
      all.stream()
          .filter(member -> contactOf(member) == null)
          .forEach(
              member ->
                  assignedNumbers.computeIfAbsent(
                      MembershipView.idOf(member), id -> nextNodeNumber++));
    }
    if (all.stream().allMatch(member -> contactOf(member) != null)) {
      issue(all);
    }
    // The master is told last, so that the others know the epoch of its first publication.
    List<Member> behind = all.stream().filter(member -> !isUpToDate(member)).toList();
    boolean othersLackIt =
        behind.stream().anyMatch(member -> !isOwn(member) && contactOf(member) != null);
    behind.forEach(member -> poll(member, isOwn(member) && othersLackIt ? null : update));
    return this;
  }

  private void issue(List<Member> all) {
    Map<Boolean, List<Roster.Member>> byData =
        all.stream()
            .collect(
                Collectors.partitioningBy(
                    MembershipView::holdsData,
                    Collectors.mapping(
                        member -> new Roster.Member(requireNonNull(contactOf(member)).node(), 0),
                        Collectors.toList())));
    List<Roster.Member> dataNodes = requireNonNull(byData.get(true));
    List<Roster.Member> guests = requireNonNull(byData.get(false));
    if (update == null || !update.roster().equals(new Roster(epoch, dataNodes, guests))) {
      List<Frame.NodeContact> contacts =
          all.stream().map(member -> requireNonNull(contactOf(member))).toList();
      update =
          new Frame.RosterUpdate(new Roster(++epoch, dataNodes, guests), contacts, nextNodeNumber);
    }
  }

  private void poll(Member member, Frame.@Nullable RosterUpdate newest) {
    long id = MembershipView.idOf(member);
    Frame.Poll poll =
        new Frame.Poll(
            MembershipView.idOf(members.self()),
            resolver.toSerializationFormat(getContext().getSelf()),
            assignedNumbers.get(id),
            contactOf(member) == null ? null : newest);
    if (!poll.equals(lastPolls.put(id, poll))) {
      resolver.resolveActorRef(member.address() + MemberAgent.PATH).tell(poll);
    }
  }

  private boolean isUpToDate(Member member) {
    Frame.PollReply answer = answers.get(MembershipView.idOf(member));
    return answer != null
        && answer.contact() != null
        && (update == null || answer.epoch() == update.roster().epoch());
  }

  private boolean isOwn(Member member) {
    return MembershipView.idOf(member) == MembershipView.idOf(members.self());
  }

  private Frame.@Nullable NodeContact contactOf(Member member) {
    Frame.PollReply answer = answers.get(MembershipView.idOf(member));
    return answer == null ? null : answer.contact();
  }
}
