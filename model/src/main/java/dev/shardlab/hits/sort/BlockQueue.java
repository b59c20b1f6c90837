package dev.shardlab.hits.sort;

/** Yields blocks in order of their least rank. A heap, since most searches take only a few. */
final class BlockQueue {
  private final long[] ranks;
  private final int[] heap;
  private int size;

  BlockQueue(long[] ranks) {
    this.ranks = ranks;
    this.size = ranks.length;
    this.heap = new int[size];
    for (int block = size - 1; block >= 0; block--) {
      sink(block, block);
    }
  }

  /** The best block that is left, or -1 if none has a rank within the limit. */
  int nextWithin(long limit) {
    if (size == 0 || ranks[heap[0]] > limit) {
      return -1;
    }
    int best = heap[0];
    sink(heap[--size], 0);
    return best;
  }

  private void sink(int block, int from) {
    int gap = from;
    for (int child = 2 * gap + 1; child < size; child = 2 * gap + 1) {
      int better = child + 1 < size && precedes(heap[child + 1], heap[child]) ? child + 1 : child;
      if (precedes(block, heap[better])) {
        break;
      }
      heap[gap] = heap[better];
      gap = better;
    }
    heap[gap] = block;
  }

  /** Ties go to the earlier block, whose documents win ties too. */
  private boolean precedes(int left, int right) {
    return ranks[left] < ranks[right] || (ranks[left] == ranks[right] && left < right);
  }
}
