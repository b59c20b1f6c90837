package dev.shardlab.shard;

/** The size of some shards, and the work that they have done. */
public record StoreStats(
    long documents, long deletedDocuments, long segments, long bytes, long indexed, long deleted) {
  public static final StoreStats NONE = new StoreStats(0, 0, 0, 0, 0, 0);

  public StoreStats plus(StoreStats other) {
    return new StoreStats(
        documents + other.documents,
        deletedDocuments + other.deletedDocuments,
        segments + other.segments,
        bytes + other.bytes,
        indexed + other.indexed,
        deleted + other.deleted);
  }
}
