package dev.shardlab.simulation;

import dev.shardlab.network.Address;
import dev.shardlab.network.Transport;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * A modelled link each way between every two nodes. A message waits for those before it, takes its
 * bytes' share of the bandwidth, and arrives one latency later, unless it is lost.
 */
public final class Links implements Transport {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final long WHOLE = Long.MAX_VALUE;
  private static final long HASH_PRIME = 0x100000001b3L;

  private final EventLoop loop;
  private final SimulationOptions options;
  private final ToLongFunction<Object> sizeInBytes;
  private final SplittableRandom random;
  private final long[][] freeAtNanos;

  /** When each link broke, or {@link #WHOLE}. */
  private final long[][] cutAtNanos;

  private double lossShare;
  private long bytes;

  private long traceHash;

  public Links(
      EventLoop loop,
      SimulationOptions options,
      int nodes,
      ToLongFunction<Object> sizeInBytes,
      SplittableRandom random) {
    this.loop = loop;
    this.options = options;
    this.sizeInBytes = sizeInBytes;
    this.random = random;
    this.freeAtNanos = new long[nodes][nodes];
    this.cutAtNanos = new long[nodes][nodes];
    heal();
  }

  @Override
  public <M> void send(int from, Address<M> to, M message) {
    int node = to.node();
    trace(loop.nowNanos());
    trace((long) from * cutAtNanos.length + node);
    trace(message.getClass().getName().hashCode());
    if (from == node) {
      to.actor().tell(message);
      return;
    }
    long size = sizeInBytes.applyAsLong(message);
    trace(size);
    bytes += size;

    if (cutAtNanos[from][node] != WHOLE || (lossShare > 0 && random.nextDouble() < lossShare)) {
      return;
    }
    long sent =
        Math.max(loop.nowNanos(), freeAtNanos[from][node])
            + (long) (size * NANOS_PER_SECOND / options.bandwidth());
    freeAtNanos[from][node] = sent;
    loop.at(
        sent + options.latency().toNanos(),
        () -> {
          if (cutAtNanos[from][node] == WHOLE) {
            to.actor().tell(message);
          }
        });
  }

  /** Both ways, for messages on their way too. */
  public void cut(int first, int second) {
    long since = Math.min(cutAtNanos[first][second], loop.nowNanos());
    cutAtNanos[first][second] = since;
    cutAtNanos[second][first] = since;
  }

  /** Whether a link has been broken for long enough to be noticed. */
  boolean isKnownCut(int first, int second) {
    return cutAtNanos[first][second] <= loop.nowNanos() - options.detection().toNanos();
  }

  public void heal() {
    Stream.of(cutAtNanos).forEach(row -> Arrays.fill(row, WHOLE));
  }

  public void lose(double share) {
    lossShare = share;
  }

  public long bytesSent() {
    return bytes;
  }

  public long traceHash() {
    return traceHash;
  }

  private void trace(long value) {
    traceHash = (Long.rotateLeft(traceHash, 5) ^ value) * HASH_PRIME;
  }
}
