package dev.shardlab.column;

import org.apache.lucene.util.BitUtil;

/**
 * Looks at eight bytes at once. A test gives a word with the top bit set in the first byte that
 * passes it, and perhaps in later ones, so tests can be joined with OR.
 */
public final class ByteWords {
  private static final long ONES = 0x0101010101010101L;
  private static final long TOPS = 0x8080808080808080L;

  private ByteWords() {}

  /** The eight bytes from here on, the first in the lowest place. */
  public static long at(byte[] bytes, int at) {
    return (long) BitUtil.VH_LE_LONG.get(bytes, at);
  }

  public static long equalTo(long word, int ascii) {
    long differences = word ^ (ONES * ascii);
    return (differences - ONES) & ~differences & TOPS;
  }

  /** Control characters, and the bytes of characters beyond ASCII. */
  public static long controlOrWide(long word) {
    return ((word - ONES * ' ') | word) & TOPS;
  }

  /** The place of the first byte that passed a test. */
  public static int first(long passed) {
    return Long.numberOfTrailingZeros(passed) >>> 3;
  }

  /** For short runs, where {@code Arrays.equals} spends its time on getting started. */
  static boolean equal(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
    long differences = 0;
    if (length < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        differences |= left[leftAt + i] ^ right[rightAt + i];
      }
      return differences == 0;
    }
    int last = length - Long.BYTES;
    for (int i = 0; i < last; i += Long.BYTES) {
      differences |= at(left, leftAt + i) ^ at(right, rightAt + i);
    }
    return differences == 0 && at(left, leftAt + last) == at(right, rightAt + last);
  }
}
