package dev.shardlab.sketch;

import dev.shardlab.sketch.QuantileMethod.Hdr;
import dev.shardlab.sketch.Quantiles.ReadOut;
import dev.shardlab.sketch.Quantiles.Recorder;
import java.util.Arrays;

/**
 * An HDR histogram without its empty steps. A step is a double's exponent and its first few bits.
 *
 * @param steps ascending
 * @param range an encoded {@link HdrRange}
 */
public record HdrCounts(Hdr method, long count, long[] steps, long[] counts, byte[] range)
    implements Quantiles {
  @Override
  public Recorder recorder() {
    return new HdrRecorder(method);
  }

  @Override
  public ReadOut readOut() {
    long[] atOrBelow = counts.clone();
    for (int i = 1; i < atOrBelow.length; i++) {
      atOrBelow[i] += atOrBelow[i - 1];
    }
    double unit = Math.scalb(HdrRange.floor(range), -method.stepBits());
    return new ReadOut() {
      /** The top of a step, which is one unit below the next; for 0 percent, its bottom. */
      @Override
      public double percentile(double percent) {
        long step = steps[firstNotBelow(atOrBelow, method.position(percent, count))];
        return percent == 0 || step == 0 ? method.bottom(step) : method.bottom(step + 1) - unit;
      }

      @Override
      public double rank(double value) {
        int taken = value < 0 ? 0 : firstNotBelow(steps, method.step(value + 0.0) + 1);
        return taken == 0 ? 0 : Math.min(100.0 * atOrBelow[taken - 1] / count, 100);
      }
    };
  }

  private static int firstNotBelow(long[] ascending, long value) {
    int found = Arrays.binarySearch(ascending, value);
    return found < 0 ? -found - 1 : found;
  }
}
