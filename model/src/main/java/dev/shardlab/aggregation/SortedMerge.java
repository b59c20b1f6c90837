package dev.shardlab.aggregation;

import com.carrotsearch.hppc.sorting.IndirectSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.lucene.util.PriorityQueue;

/**
 * Walks the shards' sorted lists of buckets together, a key at a time. The order in which equal
 * keys leave an engine's heap shows in its error bounds, tied hits and digests, so this uses the
 * same heaps.
 */
public enum SortedMerge {
  /** Equal keys come in the order of their lists. */
  STABLE,
  LUCENE_HEAP,
  JDK_HEAP,
  /** Takes each list as it is, even if it does not ascend. Equal keys may then stay apart. */
  LUCENE_HEAP_UNSORTED;

  /** Merges lists of keys. One that does not ascend is sorted first, stably. */
  public MergedLists runs(List<long[]> lists) {
    List<Cursor> cursors = new ArrayList<>(lists.size());
    int entries = 0;
    for (int list = 0; list < lists.size(); list++) {
      if (lists.get(list).length > 0) {
        cursors.add(
            new Cursor(
                list, lists.get(list), this == STABLE ? list : 0, this != LUCENE_HEAP_UNSORTED));
        entries += lists.get(list).length;
      }
    }
    MergedLists runs = new MergedLists(entries);
    if (this == JDK_HEAP) {
      drainJdkHeap(cursors, runs);
    } else {
      drainLuceneHeap(cursors, runs);
    }
    return runs;
  }

  /** The same for keys that are costly to compare: each different one is ranked once. */
  public <T, K> MergedLists runs(List<List<T>> lists, Function<T, K> keyOf, Comparator<K> order) {
    Map<K, Integer> numbers = new HashMap<>();
    List<K> keys = new ArrayList<>();
    List<long[]> ranked = new ArrayList<>(lists.size());
    for (List<T> items : lists) {
      long[] numbered = new long[items.size()];
      for (int i = 0; i < numbered.length; i++) {
        K key = keyOf.apply(items.get(i));
        numbered[i] = numbers.computeIfAbsent(key, unseen -> keys.size());
        if (numbered[i] == keys.size()) {
          keys.add(key);
        }
      }
      ranked.add(numbered);
    }
    int[] ranks = ranks(keys, order);
    for (long[] numbered : ranked) {
      Arrays.setAll(numbered, i -> ranks[(int) numbered[i]]);
    }
    return runs(ranked);
  }

  private static <K> int[] ranks(List<K> keys, Comparator<K> order) {
    int[] sorted =
        IndirectSort.mergesort(0, keys.size(), (a, b) -> order.compare(keys.get(a), keys.get(b)));
    int[] ranks = new int[sorted.length];
    for (int i = 1; i < sorted.length; i++) {
      boolean ties = order.compare(keys.get(sorted[i - 1]), keys.get(sorted[i])) == 0;
      ranks[sorted[i]] = ties ? ranks[sorted[i - 1]] : i;
    }
    return ranks;
  }

  private static void drainLuceneHeap(List<Cursor> cursors, MergedLists runs) {
    PriorityQueue<Cursor> heap =
        new PriorityQueue<>(cursors.size()) {
          @Override
          protected boolean lessThan(Cursor left, Cursor right) {
            return Cursor.compare(left, right) < 0;
          }
        };
    cursors.forEach(heap::add);
    while (heap.size() > 0) {
      if (heap.top().moveTo(runs)) {
        heap.updateTop();
      } else {
        heap.pop();
      }
    }
  }

  private static void drainJdkHeap(List<Cursor> cursors, MergedLists runs) {
    var heap = new java.util.PriorityQueue<>(Cursor::compare);
    heap.addAll(cursors);
    while (!heap.isEmpty()) {
      Cursor top = heap.remove();
      if (top.moveTo(runs)) {
        heap.add(top);
      }
    }
  }

  private static final class Cursor {
    private final int list;
    private final long[] keys;
    private final int[] ascending;
    private final int tieBreak;
    private int taken;
    private long key;

    Cursor(int list, long[] keys, int tieBreak, boolean sorts) {
      this.list = list;
      this.keys = keys;
      this.ascending =
          IndirectSort.mergesort(
              0, keys.length, (a, b) -> sorts ? Long.compare(keys[a], keys[b]) : 0);
      this.tieBreak = tieBreak;
      this.key = keys[ascending[0]];
    }

    static int compare(Cursor left, Cursor right) {
      return left.key == right.key
          ? left.tieBreak - right.tieBreak
          : Long.compare(left.key, right.key);
    }

    /** Hands over the current key, and says whether there is another. */
    boolean moveTo(MergedLists runs) {
      runs.add(key, list, ascending[taken++]);
      if (taken == keys.length) {
        return false;
      }
      key = keys[ascending[taken]];
      return true;
    }
  }
}
