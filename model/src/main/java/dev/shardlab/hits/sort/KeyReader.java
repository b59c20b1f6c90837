package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Reads one sort key on one shard, as a long for each document that ascends with the value. */
public interface KeyReader {
  long of(int segment, int doc);

  default void read(int segment, int[] docs, int count, long[] into) {
    for (int i = 0; i < count; i++) {
      into[i] = of(segment, docs[i]);
    }
  }

  /**
   * For each block of documents, a lower bound of their ranks; null if that is not known. A rank is
   * a key, or its complement in a descending sort.
   */
  default long @Nullable [] leastRanks(int segment, int blockSize) {
    return null;
  }

  /** The key that a value of {@code search_after} would have. */
  long parse(JsonNode value);

  SortValue value(long key);

  /** The order of the keys, or null if it is that of the longs. */
  default @Nullable Comparator<Long> order() {
    return null;
  }

  /** Whether no document of this segment sorts before an earlier one. */
  default boolean followDocOrder(int segment) {
    return false;
  }

  /** For a field of numbers, the key of a document without one. */
  default long missingKey() {
    throw new IllegalStateException("not a field of numbers");
  }
}
