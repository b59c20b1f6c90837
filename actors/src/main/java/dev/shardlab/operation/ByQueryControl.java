package dev.shardlab.operation;

import java.util.List;

/**
 * The handle on a running {@link ByQuery}: its progress, its pace and its cancellation. Safe for
 * many threads.
 */
public final class ByQueryControl {
  public static final double UNTHROTTLED = Double.POSITIVE_INFINITY;

  private volatile ByQueryResponse progress =
      new ByQueryResponse(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, List.of());
  private volatile double requestsPerSecond;
  private volatile boolean cancelled;

  public ByQueryControl(double requestsPerSecond) {
    this.requestsPerSecond = requestsPerSecond;
  }

  public ByQueryResponse progress() {
    return progress;
  }

  /** Documents a second. */
  public double requestsPerSecond() {
    return requestsPerSecond;
  }

  public void rethrottle(double other) {
    requestsPerSecond = other;
  }

  /** The batch under way is finished, and no other starts. */
  public void cancel() {
    cancelled = true;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  void report(ByQueryResponse now) {
    progress = now;
  }
}
