package dev.shardlab.column;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/**
 * Sorts blobs by a few bytes at a time. Those bytes and a blob's place share a long, so the sorting
 * itself reads no blob, which would miss the processor's caches.
 */
final class BlobSorter {
  /** Blobs that agree in their first {@code depth} bytes. */
  private record Run(int from, int to, int depth) {}

  /** Holds how many of a key's bytes the blob has, so that a prefix sorts first. */
  private static final int LENGTH_BITS = 3;

  private static final int FEWEST_FOR_RADIX = 256;
  private static final int RADIX = 1 << Byte.SIZE;

  private final PackedBlobs blobs;
  private final int[] order;
  private final int[] before;
  private final long[] keys;
  private long[] spare = {};
  private final BitSet repeats = new BitSet();
  private final Deque<Run> unsorted = new ArrayDeque<>();

  private BlobSorter(PackedBlobs blobs, int count) {
    this.blobs = blobs;
    this.order = new int[count];
    this.before = new int[count];
    this.keys = new long[count];
    Arrays.setAll(order, blob -> blob);
  }

  /** Puts the first so many blobs in unsigned byte order. */
  static BlobSorter sort(PackedBlobs blobs, int count) {
    BlobSorter sorter = new BlobSorter(blobs, count);
    sorter.unsorted.push(new Run(0, count, 0));
    while (!sorter.unsorted.isEmpty()) {
      sorter.sort(sorter.unsorted.pop());
    }
    return sorter;
  }

  int blobAt(int place) {
    return order[place];
  }

  boolean repeatsPrevious(int place) {
    return repeats.get(place);
  }

  private void sort(Run run) {
    int placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(run.to() - run.from());
    int width = (Long.SIZE - 1 - LENGTH_BITS - placeBits) / Byte.SIZE;
    for (int at = run.from(); at < run.to(); at++) {
      keys[at] = key(order[at], run.depth(), width) << placeBits | (at - run.from());
    }
    if (run.to() - run.from() < FEWEST_FOR_RADIX) {
      Arrays.sort(keys, run.from(), run.to());
    } else {
      sortByRadix(run.from(), run.to(), placeBits);
    }
    System.arraycopy(order, run.from(), before, 0, run.to() - run.from());
    for (int at = run.from(), first = at; at < run.to(); at++) {
      order[at] = before[(int) (keys[at] & ((1L << placeBits) - 1))];
      long key = keys[at] >>> placeBits;
      if (at + 1 == run.to() || keys[at + 1] >>> placeBits != key) {
        if (at > first && (key & ((1 << LENGTH_BITS) - 1)) == width) {
          unsorted.push(new Run(first, at + 1, run.depth() + width));
        } else if (at > first) {
          repeats.set(first + 1, at + 1);
        }
        first = at + 1;
      }
    }
  }

  /**
   * Sorts by the bits from {@code lowestBit} up, a byte at a time. It passes over bytes in which
   * all keys agree.
   */
  private void sortByRadix(int from, int to, int lowestBit) {
    spare = ArrayUtil.growNoCopy(spare, to - from);
    long differing = 0;
    for (int at = from; at < to; at++) {
      differing |= keys[at] ^ keys[from];
    }
    for (differing &= -1L << lowestBit; differing != 0; ) {
      int shift = Long.numberOfTrailingZeros(differing);
      sortByByte(from, to, shift);
      differing &= ~((RADIX - 1L) << shift);
    }
  }

  private void sortByByte(int from, int to, int shift) {
    int[] next = new int[RADIX + 1];
    for (int at = from; at < to; at++) {
      next[((int) (keys[at] >>> shift) & (RADIX - 1)) + 1]++;
    }
    for (int digit = 1; digit < RADIX; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int at = from; at < to; at++) {
      spare[next[(int) (keys[at] >>> shift) & (RADIX - 1)]++] = keys[at];
    }
    System.arraycopy(spare, 0, keys, from, to - from);
  }

  private long key(int blob, int depth, int width) {
    BytesRef bytes = blobs.get(blob);
    int length = Math.min(width, bytes.length - depth);
    int start = bytes.offset + depth;
    if (length == width && start + Long.BYTES <= bytes.bytes.length) {
      long word = Long.reverseBytes(ByteWords.at(bytes.bytes, start));
      return word >>> (Long.SIZE - Byte.SIZE * width) << LENGTH_BITS | length;
    }
    long key = 0;
    for (int at = 0; at < length; at++) {
      key = key << Byte.SIZE | Byte.toUnsignedLong(bytes.bytes[start + at]);
    }
    return key << (Byte.SIZE * (width - length) + LENGTH_BITS) | length;
  }
}
