package dev.shardlab.aggregation;

import java.util.ArrayList;
import java.util.List;

/**
 * Several sorted lists, merged. An <em>entry</em> is a position in the merged order, and a
 * <em>run</em> is the entries with one key.
 */
public final class MergedLists {
  private final int[] lists;
  private final int[] positions;
  private final int[] starts;
  private int entries;
  private int count;
  private long lastKey;

  MergedLists(int capacity) {
    lists = new int[capacity];
    positions = new int[capacity];
    starts = new int[capacity + 1];
  }

  public int count() {
    return count;
  }

  /** A run's first entry. It ends where the next one starts. */
  public int start(int run) {
    return starts[run];
  }

  /** Which list an entry came from. */
  public int list(int entry) {
    return lists[entry];
  }

  /** Where in that list. */
  public int position(int entry) {
    return positions[entry];
  }

  /** The items of a run, from lists that are parallel to the merged lists of keys. */
  public <T> List<T> items(int run, List<List<T>> all) {
    List<T> items = new ArrayList<>(starts[run + 1] - starts[run]);
    for (int entry = starts[run]; entry < starts[run + 1]; entry++) {
      items.add(all.get(lists[entry]).get(positions[entry]));
    }
    return items;
  }

  void add(long key, int list, int position) {
    if (entries == 0 || key != lastKey) {
      count++;
    }
    lastKey = key;
    lists[entries] = list;
    positions[entries++] = position;
    starts[count] = entries;
  }
}
