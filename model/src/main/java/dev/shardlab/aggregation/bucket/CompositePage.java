package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * The first keys of a composite that a shard has seen so far, each with a number. Once the page is
 * full its last key only moves forward, so a key that is on it has never been turned away.
 */
final class CompositePage {
  private final CompositeColumn[] columns;
  private final int size;

  /** A key is two longs for each source: 1 if it is missing there, and the source's own key. */
  private final int width;

  private final LongArrayList keys = new LongArrayList();
  private final PriorityQueue<Integer> lastFirst =
      new PriorityQueue<>((left, right) -> compare(right, left));

  /** Open addressing: a key's number plus one, or 0 in a free slot. */
  private int[] slots = new int[256];

  private int last = -1;

  CompositePage(CompositeColumn[] columns, int size) {
    this.columns = columns;
    this.size = size;
    this.width = 2 * columns.length;
  }

  /**
   * Where one part of a key falls beside that part of the last key; before it, until there is one.
   */
  int compareToLast(int source, boolean isMissing, long key) {
    return last < 0
        ? -1
        : columns[source].compare(isMissing, key, isMissing(last, source), key(last, source));
  }

  int number(long[] key) {
    int slot = slotOf(key, 0);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    int number = keys.size() / width;
    keys.add(key, 0, width);
    slots[slot] = number + 1;
    if (number > slots.length / 2) {
      slots = new int[4 * slots.length];
      for (int known = 0; known <= number; known++) {
        slots[slotOf(keys.buffer, known * width)] = known + 1;
      }
    }
    lastFirst.add(number);
    if (lastFirst.size() > size) {
      lastFirst.remove();
    }
    last = lastFirst.size() == size ? lastFirst.element() : -1;
    return number;
  }

  /** The numbers of the page's keys, in order. */
  IntStream numbers() {
    return lastFirst.stream().sorted(this::compare).mapToInt(Integer::intValue);
  }

  List<Composite.Part> parts(int number) {
    Composite.Part[] parts = new Composite.Part[columns.length];
    for (int source = 0; source < parts.length; source++) {
      parts[source] =
          isMissing(number, source)
              ? Composite.Part.MISSING
              : columns[source].part(key(number, source));
    }
    return List.of(parts);
  }

  private int slotOf(long[] key, int offset) {
    long hash = 0;
    for (int i = 0; i < width; i++) {
      hash = (hash + key[offset + i]) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 32;
    }
    int slot = (int) hash & (slots.length - 1);
    while (slots[slot] != 0
        && !Arrays.equals(
            keys.buffer,
            (slots[slot] - 1) * width,
            slots[slot] * width,
            key,
            offset,
            offset + width)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private int compare(int left, int right) {
    int order = 0;
    for (int source = 0; source < columns.length && order == 0; source++) {
      order =
          columns[source].compare(
              isMissing(left, source),
              key(left, source),
              isMissing(right, source),
              key(right, source));
    }
    return order;
  }

  private boolean isMissing(int number, int source) {
    return keys.buffer[number * width + 2 * source] != 0;
  }

  private long key(int number, int source) {
    return keys.buffer[number * width + 2 * source + 1];
  }
}
