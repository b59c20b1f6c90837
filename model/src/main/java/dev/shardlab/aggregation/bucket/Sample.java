package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.lucene.util.LongHeap;
import org.apache.lucene.util.NumericUtils;

/**
 * The best documents that one bucket of a {@link Sampler} has seen on a shard. Each is known by its
 * rank, which is greater for a better one.
 */
abstract class Sample {
  private final int size;

  private Sample(int size) {
    this.size = size;
  }

  static Sample plain(int size) {
    return new Plain(size);
  }

  static Sample diversified(int size, int maxDocsPerKey) {
    return new Diversified(size, maxDocsPerKey);
  }

  /** Of two documents with one score, the earlier is better. */
  static long rank(float score, int docInShard) {
    return (long) NumericUtils.floatToSortableInt(score) << Integer.SIZE
        | (Integer.MAX_VALUE - docInShard);
  }

  static int docOf(long rank) {
    return Integer.MAX_VALUE - (int) rank;
  }

  /** The rank that a document must exceed to enter. */
  final long threshold() {
    return count() < size ? Long.MIN_VALUE : worst();
  }

  /** Offers a document that exceeds the {@link #threshold}. */
  final void offer(long rank, long key) {
    add(rank, key);
    if (count() > size) {
      removeWorst();
    }
  }

  abstract int count();

  abstract LongStream ranks();

  abstract long worst();

  abstract void add(long rank, long key);

  abstract void removeWorst();

  private static final class Plain extends Sample {
    private final LongHeap heap = new LongHeap(1);

    Plain(int size) {
      super(size);
    }

    @Override
    int count() {
      return heap.size();
    }

    @Override
    LongStream ranks() {
      return IntStream.rangeClosed(1, heap.size()).mapToLong(heap::get);
    }

    @Override
    long worst() {
      return heap.top();
    }

    @Override
    void add(long rank, long key) {
      heap.push(rank);
    }

    @Override
    void removeWorst() {
      heap.pop();
    }
  }

  private static final class Diversified extends Sample {
    private final int maxDocsPerKey;
    private final NavigableMap<Long, Long> keyByRank = new TreeMap<>();
    private final LongObjectHashMap<LongHeap> ranksByKey = new LongObjectHashMap<>();

    Diversified(int size, int maxDocsPerKey) {
      super(size);
      this.maxDocsPerKey = maxDocsPerKey;
    }

    @Override
    int count() {
      return keyByRank.size();
    }

    @Override
    LongStream ranks() {
      return keyByRank.keySet().stream().mapToLong(Long::longValue);
    }

    @Override
    long worst() {
      return keyByRank.firstKey();
    }

    @Override
    void add(long rank, long key) {
      LongHeap ofKey = ranksByKey.get(key);
      if (ofKey == null) {
        ofKey = new LongHeap(1);
        ranksByKey.put(key, ofKey);
      } else if (ofKey.size() == maxDocsPerKey) {
        if (rank <= ofKey.top()) {
          return;
        }
        keyByRank.remove(ofKey.pop());
      }
      if (keyByRank.put(rank, key) == null) {
        ofKey.push(rank);
      }
    }

    @Override
    void removeWorst() {
      long key = keyByRank.pollFirstEntry().getValue();
      LongHeap ofKey = ranksByKey.get(key);
      ofKey.pop();
      if (ofKey.size() == 0) {
        ranksByKey.remove(key);
      }
    }
  }
}
