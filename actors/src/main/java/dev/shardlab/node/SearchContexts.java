package dev.shardlab.node;

import dev.shardlab.engine.EngineException;
import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.operation.SearchContext;
import dev.shardlab.shard.Lease;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;

/**
 * The open scrolls and points in time. The master's node keeps them, so that any node can take the
 * next request.
 */
public final class SearchContexts extends AbstractBehavior<SearchContexts.Command> {
  public sealed interface Command {}

  public record Save(SearchContext context, int limit, ReplyTo replyTo) implements Command, Call {}

  public record Load(SearchContext.Kind kind, long id, Duration keepAlive, ReplyTo replyTo)
      implements Command, Call {}

  public record ListAll(SearchContext.Kind kind, ReplyTo replyTo) implements Command, Call {}

  /** No id at all means every context of the kind. */
  public record Drop(SearchContext.Kind kind, List<Long> ids, ReplyTo replyTo)
      implements Command, Call {}

  private record Due(long id) implements Command {}

  private final Outbox outbox;
  private final ExpiringMap<Long, SearchContext, Command> open;

  private SearchContexts(
      ActorContext<Command> context, TimerScheduler<Command> timers, Outbox outbox, Clock clock) {
    super(context);
    this.outbox = outbox;
    this.open = new ExpiringMap<>(clock, timers, Due::new);
  }

  public static Behavior<Command> create(Outbox outbox, Clock clock) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(timers -> new SearchContexts(context, timers, outbox, clock)));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(
            Save.class, save -> answer(save.replyTo(), () -> save(save.context(), save.limit())))
        .onMessage(Load.class, load -> answer(load.replyTo(), () -> load(load)))
        .onMessage(
            ListAll.class, list -> answer(list.replyTo(), () -> find(list.kind(), open.keys())))
        .onMessage(Drop.class, drop -> answer(drop.replyTo(), () -> drop(drop)))
        .onMessage(Due.class, this::onDue)
        .build();
  }

  private Behavior<Command> answer(ReplyTo replyTo, Supplier<?> work) {
    outbox.answer(replyTo, work);
    return this;
  }

  private Behavior<Command> onDue(Due due) {
    open.onTimer(due.id());
    return this;
  }

  private boolean save(SearchContext context, int limit) {
    if (open.get(context.lease().id()) == null) {
      checkRoom(context, limit);
    }
    keep(context);
    return true;
  }

  private void checkRoom(SearchContext added, int limit) {
    List<SearchContext> all =
        Stream.concat(find(added.kind(), open.keys()).stream(), Stream.of(added)).toList();
    if (added.kind() == SearchContext.Kind.SCROLL) {
      if (all.size() > limit) {
        throw Failure.rejected("scroll", limit).toException();
      }
    } else if (all.size() > limit || shardsOnFullestNode(all) > limit) {
      throw new EngineException(
          429,
          "rejected_execution_exception",
          "Trying to create too many Point In Time contexts. Must be less than or equal to: ["
              + limit
              + "]. This limit can be set by changing the [search.max_open_pit_context] setting.");
    }
  }

  private static long shardsOnFullestNode(List<SearchContext> contexts) {
    return contexts.stream()
        .flatMap(context -> context.targets().stream())
        .flatMap(target -> target.nodes().stream().limit(1))
        .collect(Collectors.groupingBy(node -> node, Collectors.counting()))
        .values()
        .stream()
        .reduce(0L, Math::max);
  }

  private SearchContext load(Load load) {
    SearchContext context =
        find(load.kind(), List.of(load.id())).stream()
            .findFirst()
            .orElseThrow(() -> Lease.missing(load.id()))
            .keptFor(load.keepAlive());
    keep(context);
    return context;
  }

  private List<SearchContext> drop(Drop drop) {
    List<SearchContext> dropped =
        find(drop.kind(), drop.ids().isEmpty() ? open.keys() : drop.ids());
    dropped.forEach(context -> open.remove(context.lease().id()));
    return dropped;
  }

  private void keep(SearchContext context) {
    open.put(context.lease().id(), context, context.lease().keepAlive());
  }

  private List<SearchContext> find(SearchContext.Kind kind, List<Long> ids) {
    return ids.stream()
        .distinct()
        .map(open::get)
        .filter(context -> context != null && context.kind() == kind)
        .toList();
  }
}
