package dev.shardlab.column;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/** Blobs end to end in one array. Grows until {@link #trim}, and never changes after it. */
public final class PackedBlobs implements Blobs {
  private byte[] bytes = BytesRef.EMPTY_BYTES;
  private int[] starts = new int[1];
  private int size;

  public void add(BytesRef blob) {
    int start = starts[size];
    int end = Math.addExact(start, blob.length);
    // Growing by an eighth, as Lucene does, would copy a large array many times.
    if (end > bytes.length) {
      bytes =
          ArrayUtil.grow(
              bytes, (int) Math.max(end, Math.min(ArrayUtil.MAX_ARRAY_LENGTH / 2, end * 3L / 2)));
    }
    if (size + 2 > starts.length) {
      starts = ArrayUtil.grow(starts, size + size / 2 + 2);
    }
    System.arraycopy(blob.bytes, blob.offset, bytes, start, blob.length);
    starts[++size] = start + blob.length;
  }

  boolean holds(int blob, BytesRef other) {
    return starts[blob + 1] - starts[blob] == other.length
        && ByteWords.equal(bytes, starts[blob], other.bytes, other.offset, other.length);
  }

  /**
   * Reads the last byte of some blobs, to have them in the processor's caches. The result means
   * nothing.
   */
  int prefetch(int[] blobs, int count) {
    int sum = 0;
    for (int i = 0; i < count && bytes.length > 0; i++) {
      sum += bytes[Math.max(0, starts[blobs[i] + 1] - 1)];
    }
    return sum;
  }

  /** Shares the bytes. The blobs at these places must ascend. */
  Dictionary asDictionary(int[] places) {
    return new Dictionary(bytes, starts, places);
  }

  public PackedBlobs trim() {
    bytes = Arrays.copyOf(bytes, starts[size]);
    starts = Arrays.copyOf(starts, size + 1);
    return this;
  }

  @Override
  public BytesRef get(int doc) {
    return new BytesRef(bytes, starts[doc], starts[doc + 1] - starts[doc]);
  }

  @Override
  public long sizeInBytes() {
    return bytes.length + (long) Integer.BYTES * starts.length;
  }
}
