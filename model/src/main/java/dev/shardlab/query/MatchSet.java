package dev.shardlab.query;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.segment.Snapshot;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some documents of one segment.
 *
 * @param set null for every document of the segment
 */
public record MatchSet(int segment, @Nullable DocSet set, int count) {
  public static MatchSet of(Snapshot shard, int segment, @Nullable DocSet set) {
    int docCount = shard.segments().get(segment).docCount();
    int count = set == null ? docCount : set.count();
    return new MatchSet(segment, count == docCount ? null : set, count);
  }

  public static MatchSet of(Snapshot shard, int segment, @Nullable FixedBitSet docs) {
    return of(shard, segment, docs == null ? null : DocSet.of(docs));
  }

  /** One for each segment, in order. */
  public static List<MatchSet> ofEach(Snapshot shard, IntFunction<@Nullable FixedBitSet> docs) {
    return IntStream.range(0, shard.segments().size())
        .mapToObj(segment -> of(shard, segment, docs.apply(segment)))
        .toList();
  }

  public boolean isWholeSegment() {
    return set == null;
  }

  /** Null for every document of the segment. Do not modify. */
  public @Nullable FixedBitSet docs() {
    return set == null ? null : set.bits();
  }

  /** As {@link DocSet#list}. */
  public int @Nullable [] list() {
    return set == null ? null : set.list();
  }
}
