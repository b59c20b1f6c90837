package dev.shardlab.aggregation;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/**
 * A deferred segment's documents by bucket. Replaying those of the top buckets replaces a scan.
 *
 * @param matches the only documents to play, or null for all
 * @param rows how many a scan would have found in all buckets
 * @param docsOfBucket ascending
 */
record DeferredSegment(
    int segment, @Nullable FixedBitSet matches, long rows, IntFunction<IntsRef> docsOfBucket) {

  /**
   * Plays these buckets, which lie below {@code limit}, and returns how many rows they have. The
   * buckets advance together, so that each part of a column is read by all while it is in the
   * processor's cache.
   */
  long play(int[] buckets, int limit, Consumer<RowBlock> sink) {
    IntsRef[] docs = Arrays.stream(buckets).mapToObj(docsOfBucket).toArray(IntsRef[]::new);
    long listed = Arrays.stream(docs).mapToLong(some -> some.length).sum();
    long turns = Math.max(1, listed / RowBlock.SIZE / Math.max(1, buckets.length));
    RowBlock block = new RowBlock();
    RowBlock matching = matches == null ? block : new RowBlock();
    long played = 0;
    for (int turn = 0; turn < turns; turn++) {
      for (int i = 0; i < buckets.length; i++) {
        int end = docs[i].offset + (int) (docs[i].length * (turn + 1L) / turns);
        for (int from = docs[i].offset + (int) (docs[i].length * (long) turn / turns);
            from < end;
            from += RowBlock.SIZE) {
          block.list(segment, docs[i].ints, from, Math.min(RowBlock.SIZE, end - from));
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
