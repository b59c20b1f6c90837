package dev.shardlab.sketch;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.shardlab.sketch.QuantileMethod.TDigest;
import dev.shardlab.sketch.QuantileMethod.Variant;
import java.util.Arrays;

/**
 * The clustering of t-digest 3.3's {@code MergingDigest}: values wait in a buffer, and one sweep
 * merges them with the centroids. The library's class cannot give up its working centroids, by
 * which buckets are ordered, and it allocates 25 kB for a single value.
 */
final class MergingDigest implements DigestRecorder {
  private static final double LEAST_COMPRESSION = 10;

  /** How much finer the working centroids are than those handed on. */
  private static final double WORKING_FACTOR = 2;

  private final DoubleArrayList waiting = new DoubleArrayList();
  private final LongArrayList waitingWeights = new LongArrayList();

  /** The waiting values and the centroids together. Elasticsearch 8 has about half the room. */
  private final long capacity;

  private boolean weighted;
  private Digest digest;

  MergingDigest(TDigest method, long seed) {
    double compression = compression(method);
    double librarySlots = 2 * compression + (compression < 30 ? 30 : 10);
    capacity =
        5L * (int) (method.variant() == Variant.HYBRID ? compression + 10 : librarySlots) - 1;
    double infinity = Double.POSITIVE_INFINITY;
    digest = new Digest(method, seed, new double[0], new long[0], infinity, -infinity, 0);
  }

  static Digest compress(Digest digest) {
    return digest.means().length == 0
        ? digest
        : sweep(digest, digest.means().clone(), digest.weights().clone(), 1);
  }

  @Override
  public void add(double value, long weight) {
    if (waiting.size() + digest.means().length >= capacity) {
      flush(WORKING_FACTOR);
    }
    waiting.add(value);
    waitingWeights.add(weight);
    weighted |= weight != 1;
  }

  @Override
  public Digest result() {
    flush(WORKING_FACTOR);
    return digest;
  }

  @Override
  public Digest forTransport() {
    if (waiting.isEmpty()) {
      return compress(digest);
    }
    flush(1);
    return digest;
  }

  private void flush(double fineness) {
    if (waiting.isEmpty()) {
      return;
    }
    double[] fresh = weighted ? sortWithWeights() : sortedValues();
    double[] old = digest.means();
    double[] means = new double[waiting.size() + old.length];
    long[] weights = new long[means.length];
    int taken = 0;
    for (int kept = 0; kept <= old.length; kept++) {
      for (; taken < fresh.length && (kept == old.length || fresh[taken] <= old[kept]); taken++) {
        means[taken + kept] = fresh[taken];
        weights[taken + kept] = waitingWeights.buffer[taken];
      }
      if (kept < old.length) {
        means[taken + kept] = old[kept];
        weights[taken + kept] = digest.weights()[kept];
      }
    }
    digest = sweep(digest, means, weights, fineness);
    waiting.elementsCount = 0;
    waitingWeights.elementsCount = 0;
    weighted = false;
  }

  /** The centroids tell how the values are likely to be spread. */
  private double[] sortedValues() {
    return CellSort.sorted(
        waiting.buffer, waiting.size(), new Cells(digest.means(), waiting.size()));
  }

  private double[] sortWithWeights() {
    double[] values = waiting.toArray();
    long[] weights = waitingWeights.toArray();
    int[] order =
        IndirectSort.mergesort(0, values.length, (a, b) -> Double.compare(values[a], values[b]));
    for (int i = 0; i < order.length; i++) {
      waitingWeights.buffer[i] = weights[order[i]];
    }
    return Arrays.stream(order).mapToDouble(i -> values[i]).toArray();
  }

  /** Joins neighbours in place while they fit. The direction alternates, to cancel the bias. */
  private static Digest sweep(Digest before, double[] means, long[] weights, double fineness) {
    int size = means.length;
    double min = Math.min(before.min(), means[0]);
    double max = Math.max(before.max(), means[size - 1]);
    double total = (double) Arrays.stream(weights).sum();
    double compression = fineness * compression(before.method());
    double normalizer = compression / (4 * Math.log(total / compression) + 24);
    int step = before.passes() % 2 == 0 ? 1 : -1;
    int first = step > 0 ? 0 : size - 1;
    int open = first;
    long closedWeight = 0;
    double roomAtStart = 0;
    for (int i = 1, at = first + step; i < size; i++, at += step) {
      long joined = weights[open] + weights[at];
      boolean keepsAnEndAlone = i == 1 || i == size - 1;
      if (!keepsAnEndAlone
          && joined <= roomAtStart
          && joined <= room(closedWeight + joined, total, normalizer)) {
        means[open] += (means[at] - means[open]) * weights[at] / joined;
        weights[open] = joined;
      } else {
        closedWeight += weights[open];
        roomAtStart = room(closedWeight, total, normalizer);
        open += step;
        means[open] = means[at];
        weights[open] = weights[at];
      }
    }
    int from = Math.min(first, open);
    int to = Math.max(first, open) + 1;
    return new Digest(
        before.method(),
        before.seed(),
        Arrays.copyOfRange(means, from, to),
        Arrays.copyOfRange(weights, from, to),
        min,
        max,
        before.passes() + 1);
  }

  /** The most that a centroid may weigh at a position, by the scale function called k2. */
  private static double room(long position, double total, double normalizer) {
    double quantile = position / total;
    return total * (quantile * (1 - quantile) / normalizer);
  }

  private static double compression(TDigest method) {
    return Math.max(LEAST_COMPRESSION, Math.min(method.compression(), Integer.MAX_VALUE));
  }
}
