package dev.shardlab.aggregation;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Keeps the best few of the bucket numbers that it is offered, in a heap with the worst on top. */
public final class TopNumbers {
  private final IntBinaryOperator order;
  private final int[] heap;
  private int size;

  /** The least under {@code order} is the best. */
  public TopNumbers(int capacity, IntBinaryOperator order) {
    this.order = order;
    this.heap = new int[capacity];
  }

  /** The best {@code limit} of {@code numbers}, best first. */
  public static int[] best(int[] numbers, int limit, IntBinaryOperator order) {
    TopNumbers top = new TopNumbers(Math.min(limit, numbers.length), order);
    for (int number : numbers) {
      top.offer(number);
    }
    return top.bestFirst();
  }

  public boolean isFull() {
    return size == heap.length;
  }

  /** What a newcomer must beat once the heap is full. */
  public int worst() {
    return heap[0];
  }

  public void offer(int number) {
    if (!isFull()) {
      heap[size++] = number;
      if (isFull()) {
        heapify();
      }
    } else if (size > 0 && order.applyAsInt(number, heap[0]) < 0) {
      sink(0, number, size);
    }
  }

  /** Ends the selection. */
  public int[] bestFirst() {
    if (!isFull()) {
      heapify();
    }
    for (int last = size - 1; last > 0; last--) {
      int displaced = heap[last];
      heap[last] = heap[0];
      sink(0, displaced, last);
    }
    return inAnyOrder();
  }

  /** Ends the selection too. */
  public int[] inAnyOrder() {
    return isFull() ? heap : Arrays.copyOf(heap, size);
  }

  private void heapify() {
    for (int parent = size / 2 - 1; parent >= 0; parent--) {
      sink(parent, heap[parent], size);
    }
  }

  private void sink(int from, int number, int end) {
    int at = from;
    for (int child = 2 * at + 1; child < end; child = 2 * at + 1) {
      if (child + 1 < end && order.applyAsInt(heap[child + 1], heap[child]) > 0) {
        child++;
      }
      if (order.applyAsInt(heap[child], number) <= 0) {
        break;
      }
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = number;
  }
}
