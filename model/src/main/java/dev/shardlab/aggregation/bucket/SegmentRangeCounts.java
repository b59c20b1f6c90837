package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.fielddata.DocsByValue;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.query.MatchSet;
import java.util.List;

/** {@link Shortcut#SEGMENT_RANGE_COUNTS}. Any sub-aggregations are still fed by a scan. */
final class SegmentRangeCounts extends ShortcutCollector<KeyedBuckets> {
  private final Values values;
  private final List<RangeTable> layers;
  private final BucketCollector buckets;

  SegmentRangeCounts(
      Collector<KeyedBuckets> plain,
      Values values,
      List<RangeTable> layers,
      BucketCollector buckets) {
    super(plain);
    this.values = values;
    this.layers = layers;
    this.buckets = buckets;
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    int segment = matches.segment();
    FieldData data =
        matches.isWholeSegment() && buckets.takesCounts(segment) ? values.fieldData(segment) : null;
    DocsByValue sorted =
        data == null || data.column().isMultiValued()
            ? null
            : data.docsByValue(Shortcut.SEGMENT_RANGE_COUNTS, true);
    if (data == null || sorted == null) {
      return false;
    }
    data.shortcuts().taken(Shortcut.SEGMENT_RANGE_COUNTS);
    for (RangeTable ranges : layers) {
      int[] docCounts = new int[ranges.size()];
      for (int rank = 0; rank < sorted.size(); ) {
        int range = ranges.rangeOf(values.fromColumn(segment, sorted.value(rank)));
        long last = ranges.last(range);
        int end = sorted.rank(stored -> values.fromColumn(segment, stored) <= last);
        docCounts[range] = ranges.label(range) == RangeTable.NONE ? 0 : end - rank;
        rank = end;
      }
      buckets.addCounts(segment, docCounts, ranges::label);
    }
    return buckets.needsOnlyCounts(segment);
  }
}
