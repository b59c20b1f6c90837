package dev.shardlab.hits.sort;

/** Gives out stretches by their least ranks. A heap, since most searches take only a few. */
final class BestFirst {
  private final long[] ranks;
  private final int[] heap;
  private int size;

  BestFirst(long[] ranks) {
    this.ranks = ranks;
    this.size = ranks.length;
    this.heap = new int[size];
    for (int stretch = size - 1; stretch >= 0; stretch--) {
      sink(stretch, stretch);
    }
  }

  /** The best stretch that is left, or -1 if none has a rank within the limit. */
  int nextWithin(long limit) {
    if (size == 0 || ranks[heap[0]] > limit) {
      return -1;
    }
    int best = heap[0];
    sink(heap[--size], 0);
    return best;
  }

  private void sink(int stretch, int from) {
    int gap = from;
    for (int child = 2 * gap + 1; child < size; child = 2 * gap + 1) {
      int better = child + 1 < size && precedes(heap[child + 1], heap[child]) ? child + 1 : child;
      if (precedes(stretch, heap[better])) {
        break;
      }
      heap[gap] = heap[better];
      gap = better;
    }
    heap[gap] = stretch;
  }

  /** Ties go to the earlier stretch, whose documents win ties too. */
  private boolean precedes(int left, int right) {
    return ranks[left] < ranks[right] || (ranks[left] == ranks[right] && left < right);
  }
}
