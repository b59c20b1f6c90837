package dev.shardlab.cluster;

import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.operation.Cursor;
import dev.shardlab.shard.Lease;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;

/**
 * Remembers where each open scroll has got to. The master's node keeps them, so that any node can
 * take the next page.
 */
final class Scrolls extends AbstractBehavior<Scrolls.Command> {
  /** The engines' {@code search.max_open_scroll_context}. */
  static final int MAX_OPEN = 500;

  sealed interface Command {}

  record Save(Cursor cursor, ReplyTo replyTo) implements Command, Call {}

  record Load(long id, ReplyTo replyTo) implements Command, Call {}

  /** No id at all means every scroll. */
  record Drop(List<Long> ids, ReplyTo replyTo) implements Command, Call {}

  private record Expired(long id) implements Command {}

  private final Outbox outbox;
  private final TimerScheduler<Command> timers;
  private final Map<Long, Cursor> open = new LinkedHashMap<>();

  private Scrolls(ActorContext<Command> context, TimerScheduler<Command> timers, Outbox outbox) {
    super(context);
    this.timers = timers;
    this.outbox = outbox;
  }

  static Behavior<Command> create(Outbox outbox) {
    return Behaviors.setup(
        context -> Behaviors.withTimers(timers -> new Scrolls(context, timers, outbox)));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Save.class, this::onSave)
        .onMessage(Load.class, this::onLoad)
        .onMessage(Drop.class, this::onDrop)
        .onMessage(Expired.class, this::onExpired)
        .build();
  }

  private Behavior<Command> onSave(Save save) {
    Lease lease = save.cursor().lease();
    if (open.size() >= MAX_OPEN && !open.containsKey(lease.id())) {
      outbox.fail(save.replyTo(), Failure.rejected("scroll", MAX_OPEN));
      return this;
    }
    open.put(lease.id(), save.cursor());
    timers.startSingleTimer(new Expired(lease.id()), lease.keepAlive());
    outbox.reply(save.replyTo(), save.cursor());
    return this;
  }

  private Behavior<Command> onLoad(Load load) {
    Cursor cursor = open.get(load.id());
    if (cursor == null) {
      outbox.fail(load.replyTo(), Failure.of(Lease.missing(load.id())));
    } else {
      outbox.reply(load.replyTo(), cursor);
    }
    return this;
  }

  private Behavior<Command> onDrop(Drop drop) {
    List<Cursor> dropped = new ArrayList<>();
    for (long id : drop.ids().isEmpty() ? List.copyOf(open.keySet()) : drop.ids()) {
      Cursor cursor = open.remove(id);
      if (cursor != null) {
        timers.cancel(new Expired(id));
        dropped.add(cursor);
      }
    }
    outbox.reply(drop.replyTo(), List.copyOf(dropped));
    return this;
  }

  private Behavior<Command> onExpired(Expired expired) {
    open.remove(expired.id());
    return this;
  }
}
