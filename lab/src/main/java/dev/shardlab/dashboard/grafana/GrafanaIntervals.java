package dev.shardlab.dashboard.grafana;

import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.TimeSpan;
import java.util.List;

/** How Grafana chooses the width of a date histogram's buckets. */
final class GrafanaIntervals {
  /** An ideal width up to each bound is rounded to the step at the same position. */
  private static final List<TimeSpan> BOUNDS =
      TimeSpan.listOf(
          "15ms 35ms 75ms 150ms 350ms 750ms 1.5s 3.5s 7.5s 12.5s 17.5s 25s 45s 90s 210s 450s 750s 1050s 25m 45m 90m 150m 270m 9h 24h 7d 21d 42d");

  private static final List<TimeSpan> STEPS =
      TimeSpan.listOf(
          "10ms 20ms 50ms 100ms 200ms 500ms 1s 2s 5s 10s 15s 20s 30s 1m 2m 5m 10m 15m 20m 30m 1h 2h 3h 6h 12h 1d 7d 30d 365d");

  /** The OpenSearch plugin keeps an answer within 90% of {@code search.max_buckets}. */
  private static final long MOST_BUCKETS = 65_535 * 90 / 100;

  private GrafanaIntervals() {}

  static TimeSpan forPoints(TimeRange range, long points, long leastMillis) {
    long ideal = range.millis() / Math.max(1, points);
    TimeSpan rounded =
        STEPS.get((int) BOUNDS.stream().filter(bound -> bound.millis() < ideal).count());
    return rounded.millis() < leastMillis ? TimeSpan.ofMillis(leastMillis) : rounded;
  }

  /** The narrowest step at which so many series fit into an answer. */
  static long leastMillisFor(TimeRange range, double series) {
    double needed =
        (double) range.millis() / Math.max(1, Math.floor((double) MOST_BUCKETS / series));
    return series <= 1
        ? 0
        : STEPS.stream()
            .mapToLong(TimeSpan::millis)
            .filter(step -> step >= needed)
            .findFirst()
            .orElse(STEPS.get(STEPS.size() - 1).millis());
  }
}
