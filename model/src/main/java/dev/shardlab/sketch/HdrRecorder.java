package dev.shardlab.sketch;

import dev.shardlab.engine.EngineException;
import dev.shardlab.sketch.QuantileMethod.Hdr;
import org.HdrHistogram.DoubleHistogram;

/** Fills an HDR histogram, whose range grows with the values. */
final class HdrRecorder implements Distribution.Recorder {
  /** The engines let the library's exception through, under this name. */
  private static final String REFUSAL = "array_index_out_of_bounds_exception";

  private final Hdr method;
  private DoubleHistogram histogram;

  HdrRecorder(Hdr method) {
    this.method = method;
    histogram = new DoubleHistogram(method.digits());
  }

  @Override
  public void addAll(double[] values, int count) {
    for (int i = 0; i < count; i++) {
      if (!(values[i] >= 0 && Double.isFinite(values[i]))) {
        throw EngineException.badRequest(
            REFUSAL,
            "[hdr] takes only finite values that are not negative, found [" + values[i] + "]");
      }
      try {
        histogram.recordValue(values[i]);
      } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
        throw tooWide(e);
      }
    }
  }

  @Override
  public void merge(Distribution other) {
    if (other.count() == 0) {
      return;
    }
    DoubleHistogram part = ((HdrCounts) other).decode();
    if (histogram.getTotalCount() == 0) {
      histogram = new DoubleHistogram(part); // Takes the range, which shows in the last digits.
      histogram.setAutoResize(true);
    }
    try {
      histogram.add(part);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw tooWide(e);
    }
  }

  @Override
  public Distribution result() {
    return HdrCounts.of(method, histogram);
  }

  private EngineException tooWide(RuntimeException cause) {
    return EngineException.badRequest(
            REFUSAL,
            "[hdr] cannot span these values with " + method.digits() + " significant digits")
        .causedBy(cause);
  }
}
