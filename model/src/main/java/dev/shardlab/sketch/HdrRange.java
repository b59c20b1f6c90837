package dev.shardlab.sketch;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.HdrHistogram.DoubleHistogram;

/**
 * The range of an HDR histogram, which shows in the last digits of its answers. It depends on the
 * order of the values but not on the precision, so the library's own histogram with one digit is
 * used in place of one with five, which would take megabytes.
 */
final class HdrRange {
  private static final int DIGITS = 1;
  private static final int STEP_BITS = 4;

  /** The library keeps the span of its values times their precision below this. */
  private static final double WIDEST = 0x1p61;

  private DoubleHistogram histogram = new DoubleHistogram(DIGITS);

  /** The least value that an encoded range tells from zero, which is a power of two. */
  static double floor(byte[] encoded) {
    return Math.scalb(decode(encoded).getIntegerToDoubleValueConversionRatio(), STEP_BITS);
  }

  void cover(double value) {
    histogram.recordValue(value);
  }

  /** Takes in every power of two that the other has, from the lowest up, as a merge does. */
  void cover(byte[] encoded) {
    DoubleHistogram other = decode(encoded);
    if (histogram.getTotalCount() == 0) {
      histogram = new DoubleHistogram(other);
      histogram.setAutoResize(true);
    }
    histogram.add(other);
  }

  boolean isTooWideFor(int digits) {
    return histogram.getHighestToLowestValueRatio() * Math.pow(10, digits) >= WIDEST;
  }

  byte[] encode() {
    ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoByteBuffer(buffer);
    return Arrays.copyOf(buffer.array(), length);
  }

  private static DoubleHistogram decode(byte[] encoded) {
    return DoubleHistogram.decodeFromByteBuffer(ByteBuffer.wrap(encoded), 0);
  }
}
