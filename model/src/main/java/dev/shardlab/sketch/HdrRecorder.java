package dev.shardlab.sketch;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.shardlab.engine.EngineException;
import dev.shardlab.sketch.QuantileMethod.Hdr;
import java.util.Arrays;

/** Counts values by their step, so its size follows the values and not the precision. */
final class HdrRecorder implements Quantiles.Recorder {
  /** The engines let the library's exception through, under this name. */
  private static final String REFUSAL = "array_index_out_of_bounds_exception";

  /** Fewer values at once are not worth a table. */
  private static final int MIN_FOR_A_TABLE = 4096;

  /** The table has a slot for each step of 16 powers of two, up to a size that stays in cache. */
  private static final int EXPONENT_BITS = 4;

  private static final int MAX_SLOT_BITS = 15;
  private static final long NO_STEP = -1;

  private final Hdr method;
  private final HdrRange range = new HdrRange();
  private final LongLongHashMap counts = new LongLongHashMap();

  /** A table of the steps seen lately, which counts their repeats without hashing. */
  private long[] recent = {NO_STEP};

  private long[] repeats = {0};

  HdrRecorder(Hdr method) {
    this.method = method;
  }

  @Override
  public void addAll(double[] values, int count) {
    if (recent.length == 1 && count >= MIN_FOR_A_TABLE) {
      drain(0);
      recent = new long[1 << Math.min(method.stepBits() + EXPONENT_BITS, MAX_SLOT_BITS)];
      repeats = new long[recent.length];
      Arrays.fill(recent, NO_STEP);
    }
    int dropped = method.droppedBits();
    for (int i = 0; i < count; i++) {
      long step = Double.doubleToRawLongBits(values[i] + 0.0) >>> dropped;
      int slot = (int) step & (recent.length - 1);
      if (recent[slot] != step) {
        cover(values[i] + 0.0);
        drain(slot);
        recent[slot] = step;
      }
      repeats[slot]++;
    }
  }

  @Override
  public void merge(Quantiles other) {
    if (other.count() == 0) {
      return;
    }
    HdrCounts part = (HdrCounts) other;
    try {
      range.cover(part.range());
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw tooWide().causedBy(e);
    }
    for (int i = 0; i < part.steps().length; i++) {
      counts.addTo(part.steps()[i], part.counts()[i]);
    }
  }

  @Override
  public Quantiles result() {
    if (range.isTooWideFor(method.digits())) {
      throw tooWide();
    }
    for (int slot = 0; slot < recent.length; slot++) {
      drain(slot);
    }
    long[] steps = counts.keys().toArray();
    Arrays.sort(steps);
    long[] inOrder = new long[steps.length];
    Arrays.setAll(inOrder, i -> counts.get(steps[i]));
    return new HdrCounts(method, Arrays.stream(inOrder).sum(), steps, inOrder, range.encode());
  }

  private void cover(double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw EngineException.badRequest(
          value < 0 && method.checksSign() ? "illegal_argument_exception" : REFUSAL,
          "[hdr] takes only finite values that are not negative, found [" + value + "]");
    }
    try {
      range.cover(value);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw tooWide().causedBy(e);
    }
  }

  private void drain(int slot) {
    if (repeats[slot] > 0) {
      counts.addTo(recent[slot], repeats[slot]);
      repeats[slot] = 0;
    }
  }

  private EngineException tooWide() {
    return EngineException.badRequest(
        REFUSAL, "[hdr] cannot span these values with " + method.digits() + " significant digits");
  }
}
