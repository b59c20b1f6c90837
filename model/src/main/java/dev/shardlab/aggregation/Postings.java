package dev.shardlab.aggregation;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/**
 * A segment's documents by bucket. Played for the survivors of a cut, they take the place of a
 * scan, and each block is in one bucket.
 *
 * @param matches the only documents to play, or null for all
 * @param rows how many a scan would have found in all buckets
 * @param docsOfBucket ascending
 */
record Postings(
    int segment, @Nullable FixedBitSet matches, long rows, IntFunction<IntsRef> docsOfBucket) {

  /**
   * Plays these buckets, which lie below {@code limit}, and returns how many rows they have. They
   * take turns, so that the same part of each column serves them all while it is in the cache.
   */
  long play(int[] buckets, int limit, Consumer<Block> sink) {
    IntsRef[] docs = Arrays.stream(buckets).mapToObj(docsOfBucket).toArray(IntsRef[]::new);
    long listed = Arrays.stream(docs).mapToLong(some -> some.length).sum();
    long turns = Math.max(1, listed / Block.SIZE / Math.max(1, buckets.length));
    Block block = new Block();
    Block matching = matches == null ? block : new Block();
    long played = 0;
    for (int turn = 0; turn < turns; turn++) {
      for (int i = 0; i < buckets.length; i++) {
        int end = docs[i].offset + (int) (docs[i].length * (turn + 1L) / turns);
        for (int from = docs[i].offset + (int) (docs[i].length * (long) turn / turns);
            from < end;
            from += Block.SIZE) {
          block.list(segment, docs[i].ints, from, Math.min(Block.SIZE, end - from));
          block.relabel(block, buckets[i], limit);
          if (matches != null) {
            matching.select(block, matches);
          }
          if (matching.count() > 0) {
            played += matching.count();
            sink.accept(matching);
          }
        }
      }
    }
    return played;
  }
}
