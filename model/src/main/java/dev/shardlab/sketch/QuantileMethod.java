package dev.shardlab.sketch;

import dev.shardlab.sketch.Quantiles.Recorder;

/** A way to summarise numbers, with its settings. */
public sealed interface QuantileMethod {
  /**
   * The truth. A percentile interpolates linearly at position q(n - 1) of the sorted values, and a
   * rank is the share of the values that are at most the given one.
   */
  TDigest EXACT = new TDigest(Variant.EXACT, Double.POSITIVE_INFINITY);

  Recorder recorder(long seed);

  /** Reads exact values as this method would if it had lost nothing: its definition alone. */
  Quantiles.ReadOut readLossless(Digest exact);

  /** The kinds of t-digest. They differ in how they form centroids, and in how they read them. */
  enum Variant {
    /** The {@code AVLTreeDigest} of t-digest 3.2. */
    TREE,
    /** The {@code MergingDigest} of t-digest 3.3. */
    MERGING,
    /** Elasticsearch 8's default: every value at first, and a merging digest when they are many. */
    HYBRID,
    /** Elasticsearch 8's tree digest. */
    HIGH_ACCURACY,
    EXACT
  }

  record TDigest(Variant variant, double compression) implements QuantileMethod {
    @Override
    public Quantiles.ReadOut readLossless(Digest exact) {
      return new Digest(
              this, exact.seed(), exact.means(), exact.weights(), exact.min(), exact.max(), 0)
          .readOut();
    }

    @Override
    public DigestRecorder recorder(long seed) {
      return switch (variant) {
        case TREE, HIGH_ACCURACY -> new TreeDigest(this, seed);
        case MERGING -> new MergingDigest(this, seed);
        case HYBRID, EXACT -> new SortingDigest(this, seed);
      };
    }
  }

  /** HdrHistogram 2.1 rounds a percentile's position to the nearest value, and 2.2 rounds it up. */
  record Hdr(int digits, boolean roundsToNearest, boolean checksSign) implements QuantileMethod {
    private static final int FRACTION_BITS = 52;

    @Override
    public Recorder recorder(long seed) {
      return new HdrRecorder(this);
    }

    @Override
    public Quantiles.ReadOut readLossless(Digest exact) {
      double[] values = exact.means();
      return new Quantiles.ReadOut() {
        @Override
        public double percentile(double percent) {
          return values[(int) position(percent, values.length) - 1];
        }

        @Override
        public double rank(double value) {
          return exact.readOut().rank(value);
        }
      };
    }

    /** Which of so many values, counted from 1, is this percentile. */
    long position(double percent, long count) {
      long position =
          roundsToNearest
              ? (long) (percent / 100 * count + 0.5)
              : (long) Math.ceil(Math.nextDown(percent) * count / 100);
      return Math.max(1, Math.min(position, count));
    }

    /** Each power of two is divided into as many steps as these bits can number. */
    int stepBits() {
      return Long.SIZE - Long.numberOfLeadingZeros((long) Math.pow(10, digits) - 1);
    }

    int droppedBits() {
      return FRACTION_BITS - stepBits();
    }

    long step(double value) {
      return Double.doubleToRawLongBits(value) >>> droppedBits();
    }

    double bottom(long step) {
      return Double.longBitsToDouble(step << droppedBits());
    }
  }
}
