package dev.shardlab.json;

/** For scanners that leave whatever is not well-formed UTF-8 to a library. */
public final class Utf8 {
  private Utf8() {}

  /** The length of the well-formed sequence of two to four bytes that starts here, or else 0. */
  public static int sequenceLength(byte[] bytes, int at, int end) {
    int lead = Byte.toUnsignedInt(bytes[at]);
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || at + length > end) {
      return 0;
    }
    // These bounds rule out overlong forms, surrogates and what lies beyond Unicode.
    int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    int second = Byte.toUnsignedInt(bytes[at + 1]);
    boolean isWellFormed = second >= least && second <= most;
    for (int next = at + 2; next < at + length; next++) {
      isWellFormed &= (bytes[next] & 0xC0) == 0x80;
    }
    return isWellFormed ? length : 0;
  }
}
