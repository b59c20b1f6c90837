package dev.shardlab.segment;

import dev.shardlab.column.Column;
import dev.shardlab.engine.SliceTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import java.util.Comparator;
import java.util.List;

/** The order in which a search visits a shard's segments. It is fixed when the shard is created. */
public enum SegmentOrder {
  AS_WRITTEN,
  /** By their latest {@code @timestamp}, descending. */
  NEWEST_FIRST;

  public static final String TIMESTAMP = "@timestamp";

  public static SegmentOrder of(Mapping mapping) {
    Field time = mapping.field(TIMESTAMP);
    return time != null
            && time.supports(Capability.MIN_MAX_REWRITE)
            && time.isIndexed()
            && (mapping.engine().has(SliceTraits.TIME_ORDER_NEEDS_DOC_VALUES)
                ? time.hasDocValues()
                : mapping.indexSort().isEmpty())
        ? NEWEST_FIRST
        : AS_WRITTEN;
  }

  List<SegmentSnapshot> arrange(List<SegmentSnapshot> written) {
    return this == AS_WRITTEN || written.size() < 2
        ? written
        : written.stream()
            .sorted(Comparator.comparingLong(SegmentOrder::latest).reversed())
            .toList();
  }

  private static long latest(SegmentSnapshot part) {
    Column times = part.segment().column(TIMESTAMP);
    return times.valueCount() == 0 ? Long.MIN_VALUE : times.max();
  }
}
