package dev.shardlab.query;

import dev.shardlab.segment.Snapshot;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some documents of one segment, counted once for all who need their number.
 *
 * @param docs null for every document of the segment. Do not modify.
 */
public record MatchSet(int segment, @Nullable FixedBitSet docs, int count) {
  public static MatchSet of(Snapshot shard, int segment, @Nullable FixedBitSet docs) {
    int docCount = shard.segments().get(segment).docCount();
    int count = docs == null ? docCount : docs.cardinality();
    return new MatchSet(segment, count == docCount ? null : docs, count);
  }

  /** One for each segment, in order. */
  public static List<MatchSet> ofEach(Snapshot shard, IntFunction<@Nullable FixedBitSet> docs) {
    return IntStream.range(0, shard.segments().size())
        .mapToObj(segment -> of(shard, segment, docs.apply(segment)))
        .toList();
  }

  public boolean isWholeSegment() {
    return docs == null;
  }
}
