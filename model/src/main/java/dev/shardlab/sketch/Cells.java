package dev.shardlab.sketch;

/**
 * Cuts the numbers into ascending cells that get about equally many of some values. The scale is
 * logarithmic above their low end, which suits long tails and is cheap: it reads a double's bits.
 * Values of another shape only crowd into fewer cells.
 */
final class Cells {
  /** The scale's zero lies this share of the lower half's width below the low end. */
  private static final double MARGIN = 0.125;

  private final double origin;
  private final long firstBits;
  private final int shift;
  private final int last;

  /** For a merging digest, whose outer eighths of the centroids hold hardly any values. */
  Cells(double[] means, long wanted) {
    this(means, wanted, means.length / 8);
  }

  /**
   * About {@code wanted} cells, for values like those that formed centroids with these means.
   *
   * @param tail how many centroids at each end need no cells
   */
  Cells(double[] means, long wanted, int tail) {
    double low = means.length == 0 ? 0 : means[tail];
    double middle = means.length == 0 ? 0 : means[means.length / 2];
    double high = means.length == 0 ? 0 : means[means.length - 1 - tail];
    int bits = Long.SIZE - Long.numberOfLeadingZeros(wanted);
    double below = low - MARGIN * (middle - low);
    origin = Double.isFinite(below) ? below : 0;
    firstBits = bitsOf(low);
    shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(bitsOf(high) - firstBits) - bits);
    last = (int) ((bitsOf(high) - firstBits) >> shift);
  }

  int count() {
    return last + 1;
  }

  int of(double value) {
    long cell = (bitsOf(value) - firstBits) >> shift;
    return cell < 0 ? 0 : cell > last ? last : (int) cell;
  }

  private long bitsOf(double value) {
    return Double.doubleToRawLongBits(Math.max(value - origin, 0));
  }
}
