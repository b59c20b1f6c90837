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
 * A copy's role as the primary, for one term. It acknowledges a write once every in-sync replica
 * has confirmed it, or has been dropped by the master.
 */
final class Primary {
  static final Duration TICK = Duration.ofSeconds(1);

  /** A copy that makes no progress for so many ticks is reported as stale. */
  static final int PATIENCE_TICKS = 60;

  private static final int LONGEST_RESEND_TICKS = 8;

  private record Waiting(long position, Runnable acknowledge, ReplyTo replyTo) {}

  private final ShardCopy own;
  private final long term;
  private final Address<Shard.Command> self;
  private final Map<Long, ReplicaTracker> replicas = new LinkedHashMap<>();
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

  /** Applies the master's placement of the replicas. */
  void lead(Placement placement, Peers current) {
    peers = current;
    List<Copy> others = placement.copies().subList(1, placement.copies().size());
    replicas.keySet().retainAll(others.stream().map(Copy::id).toList());
    for (Copy copy : others) {
      ReplicaTracker known = replicas.get(copy.id());
      if (known == null) {
        startTracking(new ReplicaTracker(copy));
      } else {
        known.update(copy);
      }
    }
    own.keepJournal(!replicas.isEmpty());
    reportToMaster();
    acknowledgeConfirmed();
  }

  /** Sends out what has been done since the last call, and acknowledges when it is safe. */
  void replicate(Runnable acknowledge, ReplyTo replyTo) {
    ReplicationBatch batch =
        new ReplicationBatch(term, ++position, false, own.index().version(), own.takeJournal());
    replicas.values().forEach(replica -> enqueueAndSend(replica, batch));
    waiting.add(new Waiting(position, acknowledge, replyTo));
    acknowledgeConfirmed();
    replicas.values().stream().filter(this::isMissed).forEach(replica -> report(replica, false));
  }

  void confirmed(Shard.Confirm confirm) {
    ReplicaTracker replica = replicas.get(confirm.copyId());
    if (replica == null || confirm.term() != term) {
      return;
    }
    if (confirm.position() == Replica.BROKEN) {
      replica.expect(image()); // A tick sends it, so that a copy which keeps failing cannot spin.
      return;
    }
    boolean reported = replica.hasCaughtUp();
    replica.confirm(confirm.position(), position);
    if (!reported && replica.hasCaughtUp()) {
      report(replica, true);
    }
    acknowledgeConfirmed();
  }

  boolean needsTicks() {
    for (ReplicaTracker replica : replicas.values()) {
      if (replica.hasCaughtUp()
          || isMissed(replica)
          || (!isAway(replica) && !replica.unconfirmed().isEmpty())) {
        return true;
      }
    }
    return false;
  }

  /** Resends unconfirmed batches, at growing intervals. */
  void tick() {
    for (ReplicaTracker replica : replicas.values()) {
      int silent = peers.isBackedUp(replica.copy().node()) ? 0 : replica.tick();
      if (silent > PATIENCE_TICKS && !isAway(replica)) {
        report(replica, false);
      } else if (silent > 1
          && (Integer.bitCount(silent) == 1 || silent % LONGEST_RESEND_TICKS == 0)) {
        replica.unconfirmed().forEach(batch -> send(replica, batch));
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
  private void startTracking(ReplicaTracker replica) {
    replicas.put(replica.copy().id(), replica);
    if (term == 1 && position == 0) {
      replica.confirm(0, 0); // Nothing has been written yet.
    } else {
      enqueueAndSend(replica, image());
    }
  }

  private ReplicationBatch image() {
    return new ReplicationBatch(
        term,
        position,
        true,
        own.index().version(),
        List.of(new JournalEntry.Install(own.store().image())));
  }

  private void enqueueAndSend(ReplicaTracker replica, ReplicationBatch batch) {
    replica.expect(batch);
    send(replica, batch);
  }

  private void send(ReplicaTracker replica, ReplicationBatch batch) {
    Copy copy = replica.copy();
    peers.send(new CopyId(own.id(), copy.node()), new Shard.Replicate(batch, copy.id(), self));
  }

  private void reportToMaster() {
    for (ReplicaTracker replica : replicas.values()) {
      if (replica.hasCaughtUp() || isMissed(replica)) {
        report(replica, replica.hasCaughtUp());
      }
    }
  }

  private void report(ReplicaTracker replica, boolean inSync) {
    peers.report(
        new ReportCopy(own.id().indexUuid(), own.id().shard(), term, replica.copy().id(), inSync));
  }

  /** A copy that is away stays in sync for as long as nothing is written. */
  private boolean isMissed(ReplicaTracker replica) {
    return isAway(replica) && !waiting.isEmpty() && replica.delays(position);
  }

  private static boolean isAway(ReplicaTracker replica) {
    return replica.copy().status() == Copy.Status.AWAY;
  }

  private void acknowledgeConfirmed() {
    while (!waiting.isEmpty() && isConfirmed(waiting.element().position())) {
      waiting.remove().acknowledge().run();
    }
  }

  private boolean isConfirmed(long write) {
    for (ReplicaTracker replica : replicas.values()) {
      if (replica.delays(write)) {
        return false;
      }
    }
    return true;
  }
}
