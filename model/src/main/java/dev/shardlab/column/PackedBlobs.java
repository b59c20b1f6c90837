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
    bytes = ArrayUtil.grow(bytes, Math.addExact(start, blob.length));
    starts = ArrayUtil.grow(starts, size + 2);
    System.arraycopy(blob.bytes, blob.offset, bytes, start, blob.length);
    starts[++size] = start + blob.length;
  }

  /** One byte of a blob, or -1 past its end. */
  int byteAt(int blob, int offset) {
    int at = starts[blob] + offset;
    return at < starts[blob + 1] ? Byte.toUnsignedInt(bytes[at]) : -1;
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
