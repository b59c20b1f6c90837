package dev.shardlab.shard;

import dev.shardlab.metadata.Copy;
import dev.shardlab.metadata.Placement;
import dev.shardlab.metadata.ReportCopy;
import dev.shardlab.network.Address;
import dev.shardlab.network.ReplyTo;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A copy's part while it is the primary, for one term. It acknowledges a write once every copy that
 * could succeed it has confirmed the write, or has been struck off by the master.
 */
final class Primary {
  static final Duration TICK = Duration.ofSeconds(1);

  /** A copy that makes no progress for so many ticks is given up. */
  static final int PATIENCE_TICKS = 60;

  private static final int LONGEST_RESEND_TICKS = 8;

  private record Waiting(long position, Runnable acknowledge, ReplyTo replyTo) {}

  private final ShardCopy own;
  private final long term;
  private final Address<Shard.Command> self;
  private final Map<Long, Follower> followers = new LinkedHashMap<>();
  private final Deque<Waiting> waiting = new ArrayDeque<>();
  private Peers peers;
  private long position;

  Primary(ShardCopy own, long term, Address<Shard.Command> self, Peers peers) {
    this.own = own;
    this.term = term;
    this.self = self;
    this.peers = peers;
  }

  long term() {
    return term;
  }

  /** Takes the master's decision on the other copies. */
  void lead(Placement placement, Peers current) {
    peers = current;
    List<Copy> others = placement.copies().subList(1, placement.copies().size());
    followers.keySet().retainAll(others.stream().map(Copy::id).toList());
    for (Copy copy : others) {
      Follower known = followers.get(copy.id());
      if (known == null) {
        enlist(new Follower(copy));
      } else {
        known.update(copy);
      }
    }
    own.keepJournal(!followers.isEmpty());
    reportToMaster();
    acknowledgeConfirmed();
  }

  /** Sends out what has been done since the last call, and acknowledges when it is safe. */
  void replicate(Runnable acknowledge, ReplyTo replyTo) {
    Shipment shipment =
        new Shipment(term, ++position, false, own.index().version(), own.takeJournal());
    followers.values().forEach(follower -> ship(follower, shipment));
    waiting.add(new Waiting(position, acknowledge, replyTo));
    acknowledgeConfirmed();
    followers.values().stream().filter(this::isMissed).forEach(follower -> report(follower, false));
  }

  void confirmed(Shard.Confirm confirm) {
    Follower follower = followers.get(confirm.copyId());
    if (follower == null || confirm.term() != term) {
      return;
    }
    if (confirm.position() == Replica.BROKEN) {
      follower.expect(image()); // A tick sends it, so that a copy which keeps failing cannot spin.
      return;
    }
    boolean reported = follower.hasCaughtUp();
    follower.confirm(confirm.position(), position);
    if (!reported && follower.hasCaughtUp()) {
      report(follower, true);
    }
    acknowledgeConfirmed();
  }

  boolean needsTicks() {
    for (Follower follower : followers.values()) {
      if (follower.hasCaughtUp()
          || isMissed(follower)
          || (!isAway(follower) && !follower.unconfirmed().isEmpty())) {
        return true;
      }
    }
    return false;
  }

  /** Says again whatever may have been lost, at growing intervals. */
  void tick() {
    for (Follower follower : followers.values()) {
      int silent = peers.isBackedUp(follower.copy().node()) ? 0 : follower.tick();
      if (silent > PATIENCE_TICKS && !isAway(follower)) {
        report(follower, false);
      } else if (silent > 1
          && (Integer.bitCount(silent) == 1 || silent % LONGEST_RESEND_TICKS == 0)) {
        follower.unconfirmed().forEach(shipment -> send(follower, shipment));
      }
    }
    reportToMaster();
  }

  boolean hasWaitingWrites() {
    return !waiting.isEmpty();
  }

  /** Whether the waiting writes took effect is unknown, so their callers ask the next primary. */
  void resign() {
    waiting.forEach(write -> own.node().outbox().fail(write.replyTo(), own.id().notPrimary()));
    own.keepJournal(false);
  }

  /** Replicas may differ in writes that were never acknowledged, so each starts from an image. */
  private void enlist(Follower follower) {
    followers.put(follower.copy().id(), follower);
    if (term == 1 && position == 0) {
      follower.confirm(0, 0); // Nothing has been written yet.
    } else {
      ship(follower, image());
    }
  }

  private Shipment image() {
    return new Shipment(
        term,
        position,
        true,
        own.index().version(),
        List.of(new Entry.Install(own.store().image())));
  }

  private void ship(Follower follower, Shipment shipment) {
    follower.expect(shipment);
    send(follower, shipment);
  }

  private void send(Follower follower, Shipment shipment) {
    Copy copy = follower.copy();
    peers.send(new CopyId(own.id(), copy.node()), new Shard.Replicate(shipment, copy.id(), self));
  }

  private void reportToMaster() {
    for (Follower follower : followers.values()) {
      if (follower.hasCaughtUp() || isMissed(follower)) {
        report(follower, follower.hasCaughtUp());
      }
    }
  }

  private void report(Follower follower, boolean inSync) {
    peers.report(
        new ReportCopy(own.id().indexUuid(), own.id().shard(), term, follower.copy().id(), inSync));
  }

  /** A copy that is away stays in sync for as long as nothing is written. */
  private boolean isMissed(Follower follower) {
    return isAway(follower) && !waiting.isEmpty() && follower.holdsUp(position);
  }

  private static boolean isAway(Follower follower) {
    return follower.copy().status() == Copy.Status.AWAY;
  }

  private void acknowledgeConfirmed() {
    while (!waiting.isEmpty() && isConfirmed(waiting.element().position())) {
      waiting.remove().acknowledge().run();
    }
  }

  private boolean isConfirmed(long write) {
    for (Follower follower : followers.values()) {
      if (follower.holdsUp(write)) {
        return false;
      }
    }
    return true;
  }
}
