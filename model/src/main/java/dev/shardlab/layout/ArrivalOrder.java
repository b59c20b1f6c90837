package dev.shardlab.layout;

import java.util.Arrays;
import java.util.List;

/**
 * The order in which an index's documents came. Shards fill side by side, so taking a little of
 * each in turn gives nearly that. Digests and segments depend on it when the data drifts over time.
 *
 * @param sizes the top-level documents of each shard
 */
public record ArrivalOrder(List<Integer> sizes) {
  private static final int TURNS = 1 << 14;

  /**
   * Gets a run of one shard's documents, and the position of its first in the order of the whole
   * index.
   */
  interface Run {
    void accept(int from, int to, int place);
  }

  public int size() {
    return sizes.stream().reduce(0, Math::addExact);
  }

  /** The documents in order of arrival, each as its position in the shards joined end to end. */
  public int[] order() {
    int[] order = new int[size()];
    int next = 0;
    for (int turn = 0; turn < TURNS; turn++) {
      int start = 0;
      for (int size : sizes) {
        for (int own = taken(size, turn); own < taken(size, turn + 1); own++) {
          order[next++] = start + own;
        }
        start += size;
      }
    }
    return order;
  }

  /** The same for some documents of each shard, of which just the {@link #turns} are known. */
  public static int[] order(List<char[]> turns) {
    int[] starts = new int[TURNS + 1];
    for (char[] shard : turns) {
      for (char turn : shard) {
        starts[turn + 1]++;
      }
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    int[] order = new int[starts[TURNS]];
    int position = 0;
    for (char[] shard : turns) {
      for (char turn : shard) {
        order[starts[turn]++] = position++;
      }
    }
    return order;
  }

  /** The turn in which each of these documents of a shard arrived. */
  char[] turns(int shard, int[] positions) {
    long size = sizes.get(shard);
    char[] turns = new char[positions.length];
    for (int i = 0; i < turns.length; i++) {
      turns[i] = (char) (((positions[i] + 1L) * TURNS - 1) / size);
    }
    return turns;
  }

  void forEachRun(int shard, Run run) {
    int size = sizes.get(shard);
    if (sizes.size() == 1) {
      run.accept(0, size, 0);
      return;
    }
    for (int turn = 0; turn < TURNS; turn++) {
      int place = 0;
      for (int other = 0; other < sizes.size(); other++) {
        place += taken(sizes.get(other), other < shard ? turn + 1 : turn);
      }
      run.accept(taken(size, turn), taken(size, turn + 1), place);
    }
  }

  private static int taken(long size, int turns) {
    return (int) (size * turns / TURNS);
  }
}
