package dev.shardlab.segment;

import java.util.List;
import java.util.Map;

/**
 * All that a {@link ShardStore} holds at one moment. Immutable, and shares the store's segments.
 */
public final class ShardImage {
  private final List<LiveSegment> parts;
  private final Map<String, Tombstones.Tombstone> tombstones;
  private final long nextSeqNo;
  private final long deleteMarkers;

  ShardImage(
      List<LiveSegment> parts,
      Map<String, Tombstones.Tombstone> tombstones,
      long nextSeqNo,
      long deleteMarkers) {
    this.parts = parts;
    this.tombstones = tombstones;
    this.nextSeqNo = nextSeqNo;
    this.deleteMarkers = deleteMarkers;
  }

  public long sizeInBytes() {
    return parts.stream().mapToLong(part -> part.segment().sizeInBytes()).sum();
  }

  List<LiveSegment> parts() {
    return parts;
  }

  Map<String, Tombstones.Tombstone> tombstones() {
    return tombstones;
  }

  long nextSeqNo() {
    return nextSeqNo;
  }

  long deleteMarkers() {
    return deleteMarkers;
  }
}
