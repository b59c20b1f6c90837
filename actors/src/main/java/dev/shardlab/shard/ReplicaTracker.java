package dev.shardlab.shard;

import dev.shardlab.metadata.Copy;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;

/**
 * What a primary knows of one replica: the position that it has confirmed, and the batches that it
 * has not.
 */
final class ReplicaTracker {
  private static final long NOTHING = -1;

  private final Deque<ReplicationBatch> unconfirmed = new ArrayDeque<>();
  private Copy copy;
  private long confirmed = NOTHING;
  private int silentTicks;

  /** The position at which a rebuilding copy is in sync. It is set once the copy has its image. */
  private long catchUpTo = NOTHING;

  ReplicaTracker(Copy copy) {
    this.copy = copy;
  }

  Copy copy() {
    return copy;
  }

  void update(Copy newer) {
    if (copy.status() == Copy.Status.AWAY) {
      silentTicks = 0;
    }
    copy = newer;
  }

  void expect(ReplicationBatch batch) {
    if (batch.whole()) {
      unconfirmed.clear();
    }
    unconfirmed.add(batch);
  }

  Collection<ReplicationBatch> unconfirmed() {
    return unconfirmed;
  }

  void confirm(long position, long primaryPosition) {
    if (position > confirmed) {
      confirmed = position;
      silentTicks = 0;
      while (!unconfirmed.isEmpty() && unconfirmed.element().position() <= position) {
        unconfirmed.remove();
      }
    }
    if (catchUpTo == NOTHING) {
      catchUpTo = primaryPosition;
    }
  }

  /** Writes do not wait while the image of a rebuild is on its way. */
  boolean delays(long position) {
    return confirmed < position
        && (copy.status() != Copy.Status.REBUILDING || catchUpTo != NOTHING);
  }

  boolean hasCaughtUp() {
    return copy.status() == Copy.Status.REBUILDING
        && catchUpTo != NOTHING
        && confirmed >= catchUpTo;
  }

  /** Counts one more tick without progress. */
  int tick() {
    return unconfirmed.isEmpty() ? 0 : ++silentTicks;
  }
}
