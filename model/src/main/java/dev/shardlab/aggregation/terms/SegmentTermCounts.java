package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.DocsByValue;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.query.DocBlocks;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/**
 * {@link Shortcut#SEGMENT_TERM_COUNTS}, with {@link Shortcut#SUBTRACTED_TERM_COUNTS} for a segment
 * that nearly matches whole, and {@link Shortcut#TOP_TERM_DOCS} for the sub-aggregations.
 */
final class SegmentTermCounts<P> extends ShortcutCollector<P> {
  private final ShardContext shard;
  private final Values values;
  private final BucketCollector buckets;
  private final int kept;

  /** The shard will keep at most {@code kept} terms. */
  SegmentTermCounts(
      Collector<P> plain, ShardContext shard, Values values, BucketCollector buckets, int kept) {
    super(plain);
    this.shard = shard;
    this.values = values;
    this.buckets = buckets;
    this.kept = kept;
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    int segment = matches.segment();

    Values own = values.withoutMissing();
    FieldData data = own.fieldData(segment);
    if (data == null
        || !buckets.takesCounts(segment)
        || (buckets.countsRepeats() && data.column().isMultiValued())
        || !shard.shortcuts().allows(Shortcut.SEGMENT_TERM_COUNTS, true)
        || (!matches.isWholeSegment() && !maySubtract(data, matches))) {
      return false;
    }
    int[] docCounts = data.docCounts();
    if (docCounts == null) {
      return false;
    }
    FixedBitSet docs = matches.docs();
    shard
        .shortcuts()
        .taken(docs == null ? Shortcut.SEGMENT_TERM_COUNTS : Shortcut.SUBTRACTED_TERM_COUNTS);
    Column column = data.column();
    long min = column.min();
    long first = own.fromColumn(segment, min);
    if (own.fromColumn(segment, column.max()) - first == column.max() - min) {
      buckets.addCounts(segment, docCounts, first);
    } else {
      buckets.addCounts(segment, docCounts, offset -> own.fromColumn(segment, min + offset));
    }
    FixedBitSet missing = own.equals(values) ? new FixedBitSet(0) : own.gaps(segment);
    int missingCount = missing.cardinality();
    buckets.addCounts(segment, new int[] {missingCount}, only -> values.missingValue());
    long subtracted =
        docs == null
            ? 0
            : subtractOthers(
                segment, docs, missingCount > 0 || column.isDense() ? null : data.present());
    if (buckets.needsOnlyCounts(segment)) {
      return true;
    }
    boolean pays =
        buckets.canDefer()
            ? Math.min(kept, docCounts.length)
                <= column.valueCount() / Shortcuts.DOCS_PER_TERM_LOOK_UP
            : column.isMultiValued() && docCounts.length <= column.valueCount() / RowBlock.SIZE;
    DocsByValue sorted =
        buckets.canDefer() || buckets.listsKeysInOrder()
            ? data.docsByValue(Shortcut.TOP_TERM_DOCS, pays)
            : null;
    if (sorted == null) {
      return false; // The scan now only feeds the sub-aggregations.
    }
    shard.shortcuts().taken(Shortcut.TOP_TERM_DOCS);
    buckets.feedChildren(
        segment,
        docs,
        (long) sorted.size() + missingCount - subtracted,
        term ->
            missingCount > 0 && term == values.missingValue()
                ? new IntsRef(DocSets.toArray(missing), 0, missingCount)
                : sorted.docs(
                    sorted.rank(stored -> own.fromColumn(segment, stored) < term),
                    sorted.rank(stored -> own.fromColumn(segment, stored) <= term)));
    return true;
  }

  /** OpenSearch, too, reads the counts of a whole segment's keywords from its index. */
  @Override
  public Effort.Unit segmentUnit(MatchSet matches) {
    return matches.isWholeSegment()
            && values.fieldData(matches.segment()) != null
            && values.dictionary() != null
            && buckets.needsOnlyCounts(matches.segment())
        ? Effort.Unit.SUMMARISED
        : rowUnit();
  }

  /** Not where a document may repeat a number, which would be subtracted twice. */
  private boolean maySubtract(FieldData data, MatchSet matches) {
    Column column = data.column();
    int holders =
        column.isDense() || !values.equals(values.withoutMissing())
            ? column.docCount()
            : data.present().count();
    int mostOthers = holders / Shortcuts.SUBTRACTED_ONE_IN;
    boolean paysOff =
        holders - matches.count() <= mostOthers
            && (holders == column.docCount()
                || FixedBitSet.andNotCount(data.present().bits(), matches.docs()) <= mostOthers);
    return buckets.listsKeysInOrder()
        && (!column.isMultiValued() || values.encoding().hasDictionary())
        && shard.shortcuts().allows(Shortcut.SUBTRACTED_TERM_COUNTS, paysOff);
  }

  /**
   * Subtracts the documents outside the set, and returns how many terms they have. Only the {@code
   * holders} have any.
   */
  private long subtractOthers(int segment, FixedBitSet docs, @Nullable DocSet holders) {
    FixedBitSet others = docs.clone();
    others.flip(0, shard.reader().segment(segment).docCount());
    if (holders != null) {
      others.and(holders.bits());
    }
    DocBlocks listed = new DocBlocks().over(others, 0, shard.reader().segment(segment).docCount());
    RowBlock block = new RowBlock();
    long terms = 0;
    for (int count = listed.next(); count > 0; count = listed.next()) {
      shard.budget().check();
      block.list(segment, listed.docs(), 0, count);
      int found = values.read(block).count();
      buckets.subtract(values.longs(), found);
      terms += found;
    }
    return terms;
  }
}
