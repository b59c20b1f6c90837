package dev.shardlab.column;

import java.util.Arrays;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A string of bytes for each document: its id, or its source. Nested documents have empty ones. */
public interface Blobs {
  Blobs NONE = doc -> new BytesRef();

  /** A view that must not be changed. */
  BytesRef get(int doc);

  /** Null for an empty blob. */
  default byte @Nullable [] copy(int doc) {
    BytesRef blob = get(doc);
    return blob.length == 0
        ? null
        : Arrays.copyOfRange(blob.bytes, blob.offset, blob.offset + blob.length);
  }

  /** Reading documents in ascending order of this is fastest. */
  default int position(int doc) {
    return doc;
  }

  default long sizeInBytes() {
    return 0;
  }

  /** Some of another's blobs, in another order. */
  record Reordered(Blobs stored, int[] docs) implements Blobs {
    @Override
    public BytesRef get(int doc) {
      return stored.get(docs[doc]);
    }

    @Override
    public int position(int doc) {
      return stored.position(docs[doc]);
    }

    @Override
    public long sizeInBytes() {
      return stored.sizeInBytes() + (long) Integer.BYTES * docs.length;
    }
  }
}
