package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.query.MatchSet;
import java.util.function.IntFunction;

/** {@link Shortcut#SEGMENT_FILTER_COUNTS}. Any sub-aggregations are still fed by a scan. */
final class SegmentFilterCounts extends ShortcutCollector<KeyedBuckets> {
  private final Shortcuts shortcuts;
  private final BucketCollector buckets;
  private final IntFunction<int[]> docCounts;

  /** {@code docCounts} gives a segment's count for each key. */
  SegmentFilterCounts(
      Collector<KeyedBuckets> plain,
      Shortcuts shortcuts,
      BucketCollector buckets,
      IntFunction<int[]> docCounts) {
    super(plain);
    this.shortcuts = shortcuts;
    this.buckets = buckets;
    this.docCounts = docCounts;
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    int segment = matches.segment();
    if (!matches.isWholeSegment()
        || !buckets.takesCounts(segment)
        || !shortcuts.take(Shortcut.SEGMENT_FILTER_COUNTS, true)) {
      return false;
    }
    buckets.addCounts(segment, docCounts.apply(segment), key -> key);
    return buckets.needsOnlyCounts(segment);
  }
}
