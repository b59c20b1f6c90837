package dev.shardlab.shard;

import dev.shardlab.metadata.Copy;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;

/** What a primary knows of one other copy: how far it has come, and what it is still to confirm. */
final class Follower {
  private static final long NOTHING = -1;

  private final Deque<Shipment> unconfirmed = new ArrayDeque<>();
  private Copy copy;
  private long confirmed = NOTHING;
  private int silentTicks;

  /** Once it has the image of a rebuild, the position that makes it the others' equal. */
  private long catchUpTo = NOTHING;

  Follower(Copy copy) {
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

  void expect(Shipment shipment) {
    if (shipment.whole()) {
      unconfirmed.clear();
    }
    unconfirmed.add(shipment);
  }

  Collection<Shipment> unconfirmed() {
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
  boolean holdsUp(long position) {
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
