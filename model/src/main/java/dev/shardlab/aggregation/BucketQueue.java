package dev.shardlab.aggregation;

import com.carrotsearch.hppc.sorting.IndirectSort;
import java.util.PriorityQueue;
import java.util.function.IntBinaryOperator;

/**
 * Keeps the best few of the bucket numbers that it is offered. The least in the order is the best.
 */
public final class BucketQueue {
  private final int capacity;
  private final IntBinaryOperator order;
  private final PriorityQueue<Integer> worstFirst;
  private int worst;

  public BucketQueue(int capacity, IntBinaryOperator order) {
    this.capacity = capacity;
    this.order = order;
    this.worstFirst = new PriorityQueue<>((left, right) -> order.applyAsInt(right, left));
  }

  /** The best {@code limit} of {@code numbers}, best first. */
  public static int[] best(int[] numbers, int limit, IntBinaryOperator order) {
    if (limit >= numbers.length) {
      return IndirectSort.mergesort(numbers.clone(), order);
    }
    BucketQueue top = new BucketQueue(limit, order);
    for (int number : numbers) {
      top.offer(number);
    }
    return IndirectSort.mergesort(top.inAnyOrder(), order);
  }

  public boolean isFull() {
    return worstFirst.size() == capacity;
  }

  public int worst() {
    return worst;
  }

  public void offer(int number) {
    if (isFull() && (capacity == 0 || order.applyAsInt(number, worst) >= 0)) {
      return;
    }
    if (isFull()) {
      worstFirst.remove();
    }
    worstFirst.add(number);
    worst = worstFirst.element();
  }

  public int[] inAnyOrder() {
    return worstFirst.stream().mapToInt(Integer::intValue).toArray();
  }
}
