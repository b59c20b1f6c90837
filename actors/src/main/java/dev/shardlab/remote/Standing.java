package dev.shardlab.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Whether this member can be sure that the others have not gone on without it. While it cannot, it
 * holds its requests, since its copies may lack writes that were acknowledged elsewhere. The doubt
 * ends within the detection time, one way or the other.
 */
public final class Standing {
  private final Network network;
  private final LongSupplier nanos;
  private final List<Runnable> held = new ArrayList<>();
  private long lastTick;
  private long doubtEnds;
  private boolean withMajority = true;
  private boolean alone = true;

  public Standing(Network network, LongSupplier nanos) {
    this.network = network;
    this.nanos = nanos;
    this.lastTick = nanos.getAsLong();
    this.doubtEnds = lastTick;
  }

  public synchronized void whenSure(Runnable request) {
    if (isSure(nanos.getAsLong())) {
      request.run();
    } else {
      held.add(request);
    }
  }

  /** Takes the counts of the members that hold shards. */
  synchronized void tick(long reachable, long members) {
    long now = nanos.getAsLong();
    if (hasSlept(now)) {
      doubtEnds = now + network.detection().toNanos();
    }
    lastTick = now;
    withMajority = 2 * reachable > members;
    alone = members == 1 && !network.guest();
    if (isSure(now)) {
      held.forEach(Runnable::run);
      held.clear();
    }
  }

  private boolean isSure(long now) {
    return alone || (withMajority && !hasSlept(now) && now - doubtEnds >= 0);
  }

  private boolean hasSlept(long now) {
    return now - lastTick > network.longestPause().toNanos();
  }
}
