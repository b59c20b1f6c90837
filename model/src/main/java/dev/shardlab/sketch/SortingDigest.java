package dev.shardlab.sketch;

import com.carrotsearch.hppc.DoubleArrayList;
import dev.shardlab.sketch.QuantileMethod.TDigest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps every value until there are 20 for each unit of compression, and merges from then on. */
final class SortingDigest implements DigestRecorder {
  private static final int VALUES_PER_COMPRESSION = 20;

  private final TDigest method;
  private final long seed;
  private final DoubleArrayList values = new DoubleArrayList();
  private @Nullable MergingDigest merging;

  SortingDigest(TDigest method, long seed) {
    this.method = method;
    this.seed = seed;
  }

  @Override
  public void add(double value, long weight) {
    expect(weight);
    if (merging != null) {
      merging.add(value, weight);
      return;
    }
    for (long i = 0; i < weight; i++) {
      values.add(value);
    }
  }

  @Override
  public void merge(Quantiles other) {
    expect(other.count());
    DigestRecorder.super.merge(other);
  }

  @Override
  public Digest result() {
    if (merging != null) {
      return merging.result();
    }
    double[] sorted = values.toArray();
    Arrays.sort(sorted);
    long[] ones = new long[sorted.length];
    Arrays.fill(ones, 1);
    return sorted.length == 0
        ? new MergingDigest(method, seed).result()
        : new Digest(method, seed, sorted, ones, sorted[0], sorted[sorted.length - 1], 0);
  }

  @Override
  public Quantiles forTransport() {
    return merging == null ? result() : merging.forTransport();
  }

  private void expect(long more) {
    if (merging == null
        && values.size() + more
            >= VALUES_PER_COMPRESSION * Math.floor(method.compression() + 0.5)) {
      merging = new MergingDigest(method, seed);
      merging.addAll(values.buffer, values.size());
      values.release();
    }
  }
}
