package dev.shardlab.segment;

import org.apache.lucene.util.BytesRef;

/** A string of bytes for each document: its id, or its source. Nested documents have empty ones. */
interface Blobs {
  Blobs NONE = doc -> new BytesRef();

  /** A view that must not be changed. */
  BytesRef get(int doc);

  default long sizeInBytes() {
    return 0;
  }
}
