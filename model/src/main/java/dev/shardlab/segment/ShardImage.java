package dev.shardlab.segment;

import java.util.List;
import java.util.Map;

/**
 * All that a {@link ShardStore} holds at one moment. Immutable, and shares the store's segments.
 */
public final class ShardImage {
  final List<SegmentSnapshot> parts;
  final Map<String, Tombstones.Tombstone> tombstones;
  final long nextSeqNo;

  final SegmentOrder order;

  ShardImage(
      List<SegmentSnapshot> parts,
      Map<String, Tombstones.Tombstone> tombstones,
      long nextSeqNo,
      SegmentOrder order) {
    this.order = order;
    this.parts = parts;
    this.tombstones = tombstones;
    this.nextSeqNo = nextSeqNo;
  }

  public long sizeInBytes() {
    return parts.stream().mapToLong(part -> part.segment().sizeInBytes()).sum();
  }
}
