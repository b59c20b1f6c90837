package dev.shardlab.shard;

import dev.shardlab.segment.Snapshot;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/** The snapshots that a shard keeps for later rounds. */
final class Leases {
  private final Map<Long, Snapshot> held = new HashMap<>();
  private final TimerScheduler<Shard.Command> timers;

  Leases(TimerScheduler<Shard.Command> timers) {
    this.timers = timers;
  }

  /**
   * The snapshot to read: the lease's if it {@code resumes}, and else the current one, now leased.
   */
  Snapshot use(@Nullable Lease lease, boolean resumes, Snapshot current) {
    if (lease == null) {
      return current;
    }
    Snapshot snapshot = resumes ? held.get(lease.id()) : current;
    if (snapshot == null) {
      throw Lease.missing(lease.id());
    }
    hold(lease, snapshot);
    return snapshot;
  }

  void hold(Lease lease, Snapshot snapshot) {
    held.put(lease.id(), snapshot);
    timers.startSingleTimer(new Shard.Release(lease.id()), lease.keepAlive());
  }

  void release(Shard.Release release) {
    held.remove(release.lease());
    timers.cancel(release);
  }
}
