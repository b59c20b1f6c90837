package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.column.TermTable;
import java.util.List;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;

/**
 * The first keys of a composite that a shard has seen so far, each with a number. Once the page is
 * full its last key only decreases, so no document of a key that is on it was ever skipped.
 */
final class CompositePage {
  private static final int RECENT_KEYS = 1024;

  private final CompositeColumn[] columns;
  private final int size;

  /** A key is two longs for each source: 1 if it is missing there, and the source's own key. */
  private final int width;

  private final LongArrayList keys = new LongArrayList();
  private final PriorityQueue<Integer> lastFirst =
      new PriorityQueue<>((left, right) -> compare(right, left));

  private final TermTable numbers = new TermTable();
  private final BytesRef packed;

  private int last = -1;

  /** By a quick hash of a key, the number of the latest key with that hash, plus one. */
  private final int[] recent = new int[RECENT_KEYS];

  CompositePage(CompositeColumn[] columns, int size) {
    this.columns = columns;
    this.size = size;
    this.width = 2 * columns.length;
    this.packed = new BytesRef(new byte[width * Long.BYTES]);
  }

  /**
   * Compares one part of a key with that part of the page's last key. Negative until the page is
   * full.
   */
  int compareToLast(int source, boolean isMissing, long key) {
    return last < 0
        ? -1
        : columns[source].compare(isMissing, key, isMissing(last, source), key(last, source));
  }

  /** The first part of the last key. Empty until the page is full, and if that part is missing. */
  OptionalLong lastLeadingKey() {
    return last < 0 || isMissing(last, 0) ? OptionalLong.empty() : OptionalLong.of(key(last, 0));
  }

  int number(long[] key) {
    long hash = 0;
    for (long part : key) {
      hash = 1021 * hash + part;
    }
    int slot = BitMixer.mixPhi(hash) & (RECENT_KEYS - 1);
    if (recent[slot] == 0 || !holds(recent[slot] - 1, key)) {
      recent[slot] = findOrAdd(key) + 1;
    }
    return recent[slot] - 1;
  }

  private boolean holds(int number, long[] key) {
    long differences = 0;
    for (int i = 0; i < width; i++) {
      differences |= keys.buffer[number * width + i] ^ key[i];
    }
    return differences == 0;
  }

  private int findOrAdd(long[] key) {
    for (int i = 0; i < width; i++) {
      BitUtil.VH_LE_LONG.set(packed.bytes, i * Long.BYTES, key[i]);
    }
    int number = numbers.add(packed);
    if (number * width < keys.size()) {
      return number;
    }
    keys.add(key, 0, width);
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
