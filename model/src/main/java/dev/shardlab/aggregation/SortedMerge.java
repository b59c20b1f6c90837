package dev.shardlab.aggregation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.lucene.util.PriorityQueue;

/**
 * Walks the shards' sorted lists of buckets together, a key at a time. The order in which equal
 * keys leave an engine's heap shows in its error bounds, tied hits and digests, so the heaps are
 * theirs.
 */
public enum SortedMerge {
  /** Equal keys come in the order of their lists. */
  STABLE,
  LUCENE_HEAP,
  JDK_HEAP;

  /** An item, and the position of the list that it came from. */
  public record From<T>(T item, int list) {}

  /** The runs of equal items, in order. */
  public <T> List<List<From<T>>> runs(List<List<T>> lists, Comparator<T> order) {
    List<Cursor<T>> cursors =
        IntStream.range(0, lists.size())
            .filter(list -> !lists.get(list).isEmpty())
            .mapToObj(list -> new Cursor<>(list, lists.get(list).iterator()))
            .toList();
    List<List<From<T>>> runs = new ArrayList<>();
    Consumer<From<T>> sink =
        next -> {
          if (runs.isEmpty()
              || order.compare(runs.get(runs.size() - 1).get(0).item, next.item) != 0) {
            runs.add(new ArrayList<>());
          }
          runs.get(runs.size() - 1).add(next);
        };
    Comparator<Cursor<T>> byItem =
        (left, right) -> order.compare(left.current.item, right.current.item);
    switch (this) {
      case STABLE ->
          drainLuceneHeap(cursors, byItem.thenComparingInt(cursor -> cursor.current.list), sink);
      case LUCENE_HEAP -> drainLuceneHeap(cursors, byItem, sink);
      case JDK_HEAP -> drainJdkHeap(cursors, byItem, sink);
    }
    return runs;
  }

  private static <T> void drainLuceneHeap(
      List<Cursor<T>> cursors, Comparator<Cursor<T>> order, Consumer<From<T>> sink) {
    PriorityQueue<Cursor<T>> heap =
        new PriorityQueue<>(cursors.size()) {
          @Override
          protected boolean lessThan(Cursor<T> left, Cursor<T> right) {
            return order.compare(left, right) < 0;
          }
        };
    cursors.forEach(heap::add);
    while (heap.size() > 0) {
      sink.accept(heap.top().current);
      if (heap.top().advance()) {
        heap.updateTop();
      } else {
        heap.pop();
      }
    }
  }

  private static <T> void drainJdkHeap(
      List<Cursor<T>> cursors, Comparator<Cursor<T>> order, Consumer<From<T>> sink) {
    var heap = new java.util.PriorityQueue<>(order);
    heap.addAll(cursors);
    while (!heap.isEmpty()) {
      Cursor<T> top = heap.remove();
      sink.accept(top.current);
      if (top.advance()) {
        heap.add(top);
      }
    }
  }

  private static final class Cursor<T> {
    private final Iterator<T> rest;
    private From<T> current;

    Cursor(int list, Iterator<T> items) {
      rest = items;
      current = new From<>(items.next(), list);
    }

    boolean advance() {
      if (!rest.hasNext()) {
        return false;
      }
      current = new From<>(rest.next(), current.list);
      return true;
    }
  }
}
