package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.fielddata.DocsByValue;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.query.MatchSet;

/** {@link Shortcut#SEGMENT_RANGE_COUNTS}. Any sub-aggregations are still fed by a scan. */
final class SegmentRangeCounts extends ShortcutCollector<KeyedBuckets> {
  private final RangeCollector plain;

  SegmentRangeCounts(Collector<KeyedBuckets> wrapped, RangeCollector plain) {
    super(wrapped);
    this.plain = plain;
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    int segment = matches.segment();
    FieldData data =
        matches.isWholeSegment() && plain.buckets.takesCounts(segment)
            ? plain.values.fieldData(segment)
            : null;
    DocsByValue sorted =
        data == null || data.column().isMultiValued()
            ? null
            : data.docsByValue(Shortcut.SEGMENT_RANGE_COUNTS, true);
    if (data == null || sorted == null) {
      return false;
    }
    data.shortcuts().taken(Shortcut.SEGMENT_RANGE_COUNTS);
    for (RangeTable ranges : plain.layers) {
      int[] docCounts = new int[ranges.size()];
      for (int rank = 0; rank < sorted.size(); ) {
        int range = ranges.rangeOf(plain.values.fromColumn(segment, sorted.value(rank)));
        long last = ranges.last(range);
        int end = sorted.rankFrom(rank, stored -> plain.values.fromColumn(segment, stored) <= last);
        docCounts[range] = ranges.label(range) == RangeTable.NONE ? 0 : end - rank;
        rank = end;
      }
      plain.buckets.addCounts(segment, docCounts, ranges::label);
    }
    return plain.buckets.needsOnlyCounts(segment);
  }
}
