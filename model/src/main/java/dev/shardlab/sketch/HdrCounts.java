package dev.shardlab.sketch;

import dev.shardlab.sketch.QuantileMethod.Hdr;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.HdrHistogram.DoubleHistogram;

/** An HDR histogram in the library's compact encoding. */
public record HdrCounts(Hdr method, long count, byte[] encoded) implements Distribution {
  static HdrCounts of(Hdr method, DoubleHistogram histogram) {
    ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoByteBuffer(buffer);
    return new HdrCounts(method, histogram.getTotalCount(), Arrays.copyOf(buffer.array(), length));
  }

  DoubleHistogram decode() {
    return DoubleHistogram.decodeFromByteBuffer(ByteBuffer.wrap(encoded), 0);
  }

  @Override
  public Recorder recorder() {
    return new HdrRecorder(method);
  }

  @Override
  public ReadOut readOut() {
    DoubleHistogram histogram = decode();
    return new ReadOut() {
      @Override
      public double percentile(double percent) {
        if (!method.roundsToNearest() || percent == 0) {
          return histogram.getValueAtPercentile(percent);
        }
        long position = Math.max(1, (long) (percent / 100 * count + 0.5));
        return histogram.getValueAtPercentile(100 * (position - 0.5) / count);
      }

      @Override
      public double rank(double value) {
        return value < 0 ? 0 : Math.min(histogram.getPercentileAtOrBelowValue(value), 100);
      }
    };
  }
}
