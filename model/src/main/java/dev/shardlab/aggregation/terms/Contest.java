package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.TopNumbers;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the best of one owner's candidates, and spares most of the others the comparator. */
final class Contest {
  private final TopNumbers top;
  private final @Nullable IntToLongFunction leadingCount;
  private final @Nullable IntToDoubleFunction leadingValue;
  private final double sign;

  /** A child's value must reach this. It may lag behind the heap, since it only ever tightens. */
  private double bar = Double.NaN;

  /** {@code leadingValue} is that of the child which the order begins with, if it does. */
  Contest(
      int size,
      BucketOrder order,
      IntBinaryOperator ranking,
      IntToLongFunction docCounts,
      @Nullable IntToDoubleFunction leadingValue) {
    this.top = new TopNumbers(size, ranking);
    this.leadingCount = order.isByCountDescending() ? docCounts : null;
    this.leadingValue = leadingValue;
    this.sign = order.first().ascending() ? 1 : -1;
  }

  /** Returns a count that later candidates need not be offered below. */
  long offer(int candidate) {
    if (leadingValue != null && top.isFull()) {
      if (sign * leadingValue.applyAsDouble(candidate) > bar) {
        return 0;
      }
      bar = sign * leadingValue.applyAsDouble(top.worst());
    }
    top.offer(candidate);
    return leadingCount != null && top.isFull() ? leadingCount.applyAsLong(top.worst()) : 0;
  }

  /** Ends the contest. */
  int[] winners() {
    return top.inAnyOrder();
  }
}
