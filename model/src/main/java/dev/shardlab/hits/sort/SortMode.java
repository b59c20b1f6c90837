package dev.shardlab.hits.sort;

import dev.shardlab.column.Encoding;
import dev.shardlab.json.Options;
import java.util.Arrays;

/** How several values of one document become one. */
public enum SortMode {
  MIN,
  MAX,
  SUM,
  AVG,
  MEDIAN;

  /** By default a document is placed by its value that comes first. */
  static SortMode parse(Options options, boolean descending) {
    return options.choice("mode", descending ? MAX : MIN);
  }

  boolean isArithmetic() {
    return this != MIN && this != MAX;
  }

  /** Of the first {@code count} values, which are in ascending order. */
  long of(long[] sorted, int count) {
    return switch (this) {
      case MIN -> sorted[0];
      case MAX -> sorted[count - 1];
      case SUM -> Arrays.stream(sorted, 0, count).sum();
      case AVG -> count == 1 ? sorted[0] : Math.round((double) SUM.of(sorted, count) / count);
      case MEDIAN ->
          count % 2 == 1
              ? sorted[count / 2]
              : Math.round(((double) sorted[count / 2 - 1] + sorted[count / 2]) / 2);
    };
  }

  /** The same for unsigned longs, as they are stored. Their sum wraps, as in the engines. */
  long ofUnsigned(long[] sorted, int count) {
    if (!isArithmetic()) {
      return of(sorted, count);
    }
    int from = this == MEDIAN ? (count - 1) / 2 : 0;
    int to = this == MEDIAN ? count / 2 + 1 : count;
    long sum = Arrays.stream(sorted, from, to).map(stored -> stored ^ Long.MIN_VALUE).sum();
    int divisor = this == SUM ? 1 : to - from;
    long roundedUp = 2 * Long.remainderUnsigned(sum, divisor) >= divisor ? 1 : 0;
    return (Long.divideUnsigned(sum, divisor) + roundedUp) ^ Long.MIN_VALUE;
  }

  /** The same for values that stand for doubles. */
  double of(long[] sorted, int count, Encoding encoding) {
    return switch (this) {
      case MIN, MAX -> encoding.toDouble(of(sorted, count));
      case SUM -> Arrays.stream(sorted, 0, count).mapToDouble(encoding::toDouble).sum();
      case AVG -> SUM.of(sorted, count, encoding) / count;
      case MEDIAN ->
          (encoding.toDouble(sorted[(count - 1) / 2]) + encoding.toDouble(sorted[count / 2])) / 2;
    };
  }
}
