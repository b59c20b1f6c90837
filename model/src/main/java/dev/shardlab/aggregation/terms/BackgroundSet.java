package dev.shardlab.aggregation.terms;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.time.Instants;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The documents that significant terms are measured against. Without a filter most engines use the
 * index's statistics, which count nested and deleted documents too.
 */
record BackgroundSet(ShardContext shard, @Nullable Field field, @Nullable Query filter) {
  /**
   * @param withoutTerms whether the engine sees that the shard has no term to look at
   */
  long size(boolean withoutTerms) {
    return withoutTerms ? sizeInGap(size()) : size();
  }

  private long size() {
    Snapshot snapshot = shard.reader().snapshot();

    if (readsStatistics()) {
      return snapshot.liveCount() + snapshot.deletedCount();
    }
    return IntStream.range(0, snapshot.segments().size())
        .mapToLong(segment -> matching(segment, countsRootsOnly()).cardinality())
        .sum();
  }

  /** The size in an answer that the engine makes without looking at any term. */
  long sizeInGap(long size) {
    return shard.engine().has(TermsTraits.NO_TERMS_MEANS_LIVE_BACKGROUND) && !shard.exact()
        ? shard.reader().snapshot().liveCount()
        : size;
  }

  /** The documents in which a term's occurrences are counted; null for all, deleted ones too. */
  @Nullable FixedBitSet searched(int segment) {
    return readsStatistics() && hasTermStatistics()
        ? null
        : matching(segment, countsRootsOnly() && filter != null);
  }

  boolean countsRootsOnly() {
    return shard.engine().has(TermsTraits.BACKGROUND_IS_LIVE_ROOTS)
        && !shard.reader().mapping().nestedPaths().isEmpty();
  }

  private boolean readsStatistics() {
    return filter == null && !shard.exact() && !countsRootsOnly() && shard.sample() == null;
  }

  private boolean hasTermStatistics() {
    return field != null && field.supports(Capability.TERM_STATISTICS);
  }

  private FixedBitSet matching(int segment, boolean rootsOnly) {
    FixedBitSet docs = new FixedBitSet(shard.reader().segment(segment).docCount());
    docs.set(0, docs.length());
    if (filter != null) {
      docs.and(shard.queries().filter(filter, segment));
    }
    IntFunction<FixedBitSet> sample = shard.sample();
    if (sample != null) {
      docs.and(sample.apply(segment));
    }
    FixedBitSet live =
        rootsOnly
            ? shard.reader().snapshot().liveRoots(segment)
            : shard.reader().snapshot().live(segment);
    if (live != null) {
      docs.and(live);
    }
    return docs;
  }

  /**
   * The engines look up a {@code date_nanos} key as the millisecond that it shows, and so find only
   * the values that have no finer digits. Null for any other field.
   */
  @Nullable LongUnaryOperator countsOfWholeMillis() {
    if (field == null || shard.exact() || !field.type().encoding().equals(Encoding.NANOS)) {
      return null;
    }
    LongIntHashMap counts = new LongIntHashMap();
    for (int segment = 0; segment < shard.reader().snapshot().segments().size(); segment++) {
      FixedBitSet docs = matching(segment, countsRootsOnly() && filter != null);
      Column nanos = shard.reader().indexed(segment, field).column();
      nanos.forEachDistinct(
          0,
          nanos.docCount(),
          (doc, index, value) -> {
            if (docs.get(doc) && value % Instants.NANOS_PER_MILLI == 0) {
              counts.addTo(value / Instants.NANOS_PER_MILLI, 1);
            }
          });
    }
    return counts::get;
  }
}
