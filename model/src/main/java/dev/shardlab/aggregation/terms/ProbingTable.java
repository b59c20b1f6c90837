package dev.shardlab.aggregation.terms;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lists keys in the order of a hash table with linear probing, by which Elasticsearch 8 breaks
 * ties.
 */
final class ProbingTable {
  private static final float LOAD_FACTOR = 0.6f;

  private @Nullable String[] slots;

  private ProbingTable(int expected) {
    slots = new String[Math.max(1, 2 * Integer.highestOneBit((int) (expected / LOAD_FACTOR)))];
  }

  /** These distinct keys, after they were put into a table that was made for so many. */
  static List<String> order(Collection<String> keys, int expected) {
    ProbingTable table = new ProbingTable(expected);
    int size = 0;
    for (String key : keys) {
      if (size++ >= (int) (table.slots.length * LOAD_FACTOR)) {
        table.grow();
      }
      table.put(key);
    }
    return Arrays.stream(table.slots).filter(Objects::nonNull).toList();
  }

  private void put(String key) {
    int mask = slots.length - 1;
    int slot = key.hashCode() & mask;
    while (slots[slot] != null) {
      slot = (slot + 1) & mask;
    }
    slots[slot] = key;
  }

  /** Moves each key in place, and then those that spilled over into the new half. */
  private void grow() {
    int half = slots.length;
    slots = Arrays.copyOf(slots, 2 * half);
    for (int slot = 0; slot < half || (slot < slots.length && slots[slot] != null); slot++) {
      String key = slots[slot];
      if (key != null) {
        slots[slot] = null;
        put(key);
      }
    }
  }
}
