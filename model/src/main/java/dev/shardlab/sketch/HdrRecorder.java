package dev.shardlab.sketch;

import dev.shardlab.engine.EngineException;
import dev.shardlab.sketch.QuantileMethod.Hdr;
import org.HdrHistogram.DoubleHistogram;
import org.jspecify.annotations.Nullable;

/** Fills an HDR histogram, whose range grows with the values. */
final class HdrRecorder implements Distribution.Recorder {
  /** The engines let the library's exception through, under this name. */
  private static final String REFUSAL = "array_index_out_of_bounds_exception";

  /** Fewer values at once are not worth a table. */
  private static final int FEWEST_FOR_COUNTING = 4096;

  private final Hdr method;
  private DoubleHistogram histogram;
  private @Nullable HdrRepeats repeats;

  HdrRecorder(Hdr method) {
    this.method = method;
    histogram = new DoubleHistogram(method.digits());
  }

  @Override
  public void addAll(double[] values, int count) {
    if (repeats == null && count >= FEWEST_FOR_COUNTING) {
      repeats = new HdrRepeats(method.digits());
    }
    for (int i = 0; i < count; i++) {
      if (repeats == null || !repeats.counts(values[i])) {
        record(values[i]);
      }
    }
  }

  private void record(double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw EngineException.badRequest(
          REFUSAL, "[hdr] takes only finite values that are not negative, found [" + value + "]");
    }
    try {
      histogram.recordValue(value);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw tooWide(e);
    }
    if (repeats != null) {
      repeats.expectMore(value, histogram);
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
    if (repeats != null) {
      repeats.drainInto(histogram);
    }
    return HdrCounts.of(method, histogram);
  }

  private EngineException tooWide(RuntimeException cause) {
    return EngineException.badRequest(
            REFUSAL,
            "[hdr] cannot span these values with " + method.digits() + " significant digits")
        .causedBy(cause);
  }
}
