package dev.shardlab.sketch;

import com.tdunning.math.stats.TDigest;
import java.nio.ByteBuffer;

/** Reads a digest with t-digest 3.3. Only its byte format takes centroids without merging them. */
final class LibraryReadOut implements Quantiles.ReadOut {
  private static final int VERBOSE_ENCODING = 1;
  private static final int HEADER_BYTES = 32;

  private final TDigest library;

  LibraryReadOut(Digest digest) {
    int size = digest.means().length;
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + 2 * Double.BYTES * size);
    bytes.putInt(VERBOSE_ENCODING).putDouble(digest.min()).putDouble(digest.max());
    bytes.putDouble(size / 2.0).putInt(size); // This compression only sizes the library's arrays.
    for (int i = 0; i < size; i++) {
      bytes.putDouble((double) digest.weights()[i]).putDouble(digest.means()[i]);
    }
    library = com.tdunning.math.stats.MergingDigest.fromBytes(bytes.flip());
  }

  @Override
  public double percentile(double percent) {
    return library.quantile(percent / 100);
  }

  @Override
  public double rank(double value) {
    double finite = Math.max(-Double.MAX_VALUE, Math.min(value, Double.MAX_VALUE));
    return Math.max(0, Math.min(library.cdf(finite), 1)) * 100;
  }
}
