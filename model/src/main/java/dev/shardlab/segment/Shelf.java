package dev.shardlab.segment;

import org.apache.lucene.util.BytesRef;

/**
 * Somewhere that a shard keeps documents which later writes may replace: a segment or the buffer.
 */
sealed interface Shelf permits WriteBuffer, HeldSegment {
  /** The live top-level document with this id and {@link IdTable#hash}, or -1. */
  int find(BytesRef id, int hash);

  Stamp stamp(int root);

  StoredDocument document(int root);

  /** Deletes a top-level document with its nested ones. */
  void delete(int root);
}
