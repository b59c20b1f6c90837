package dev.shardlab.dashboard.kibana;

import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.TimeSpan;
import java.util.List;
import java.util.stream.DoubleStream;

/** How Kibana chooses the width of a histogram's bars. */
final class KibanaIntervals {
  /** An ideal width from each bound on is rounded to the step at the same position. */
  private static final List<TimeSpan> BOUNDS =
      TimeSpan.listOf("500ms 5s 7500ms 15s 45s 3m 9m 20m 45m 2h 6h 24h 1w 3w 1y");

  private static final List<TimeSpan> STEPS =
      TimeSpan.listOf("1s 5s 10s 30s 1m 5m 10m 30m 1h 3h 12h 1d 1w 1M 1y");

  private KibanaIntervals() {}

  static TimeSpan near(TimeRange range, int bars) {
    return lastNotAbove(BOUNDS, range.millis() / bars);
  }

  /** Widens an interval that would give more bars. */
  static TimeSpan capped(TimeSpan interval, TimeRange range, int mostBars) {
    long ideal = range.millis() / mostBars;
    return interval.millis() < ideal ? lastNotAbove(STEPS, ideal) : interval;
  }

  /** For numbers: the least of 1, 2 or 5 times a power of ten that gives no more bars. */
  static double ofNumbers(double span, double bars) {
    double power = powerOfTenBelow(span / bars);
    return DoubleStream.of(1, 2, 5)
        .map(factor -> factor * power)
        .filter(step -> span / step <= bars)
        .findFirst()
        .orElse(10 * power);
  }

  static double capped(double interval, double span, int mostBars) {
    double power = powerOfTenBelow(span / mostBars);
    return span / interval > mostBars ? Math.ceil(span / mostBars / power) * power : interval;
  }

  private static double powerOfTenBelow(double value) {
    return Math.pow(10, Math.floor(Math.log10(value)));
  }

  private static TimeSpan lastNotAbove(List<TimeSpan> bounds, long millis) {
    int passed = (int) bounds.stream().filter(bound -> bound.millis() <= millis).count();
    return passed == 0 ? TimeSpan.ofMillis(millis) : STEPS.get(passed - 1);
  }
}
