package dev.shardlab.segment;

import org.apache.lucene.util.BytesRef;

/** Finds and deletes documents by id, in a segment or in the write buffer. */
sealed interface DocLookup permits WriteBuffer, SegmentWithDeletes {
  /** The live top-level document with this id and {@link IdTable#hash}, or -1. */
  int find(BytesRef id, int hash);

  DocVersion stamp(int root);

  StoredDocument document(int root);

  /** Deletes a top-level document with its nested ones. */
  void delete(int root);
}
