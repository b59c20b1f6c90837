package dev.shardlab.aggregation;

import java.util.ArrayList;
import java.util.List;

/**
 * Several lists merged into runs of equal keys. An <em>entry</em> is a place in the merged order.
 */
public final class Runs {
  private final int[] lists;
  private final int[] positions;
  private final int[] starts;
  private int entries;
  private int count;
  private long lastKey;

  Runs(int capacity) {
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

  /** What a run's entries stand for, in lists that match those that were merged. */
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
