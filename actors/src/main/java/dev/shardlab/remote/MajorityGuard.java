package dev.shardlab.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Holds requests back while this member may have been removed from the cluster: when it reaches no
 * majority, or its JVM was paused. Its copies may then lack acknowledged writes. Within the
 * detection time it either reaches a majority again or is removed.
 */
public final class MajorityGuard {
  private final JoinOptions network;
  private final LongSupplier nanos;
  private final List<Runnable> held = new ArrayList<>();
  private long lastTick;
  private long uncertainUntil;
  private boolean withMajority = true;
  private boolean alone = true;

  public MajorityGuard(JoinOptions network, LongSupplier nanos) {
    this.network = network;
    this.nanos = nanos;
    this.lastTick = nanos.getAsLong();
    this.uncertainUntil = lastTick;
  }

  public synchronized void whenInMajority(Runnable request) {
    if (isInMajority(nanos.getAsLong())) {
      request.run();
    } else {
      held.add(request);
    }
  }

  /** Takes the counts of the members that hold shards. */
  synchronized void tick(long reachable, long members) {
    long now = nanos.getAsLong();
    if (wasPaused(now)) {
      uncertainUntil = now + network.detection().toNanos();
    }
    lastTick = now;
    withMajority = 2 * reachable > members;
    alone = members == 1 && !network.guest();
    if (isInMajority(now)) {
      held.forEach(Runnable::run);
      held.clear();
    }
  }

  private boolean isInMajority(long now) {
    return alone || (withMajority && !wasPaused(now) && now - uncertainUntil >= 0);
  }

  private boolean wasPaused(long now) {
    return now - lastTick > network.longestPause().toNanos();
  }
}
