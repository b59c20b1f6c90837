package dev.shardlab.sketch;

import static dev.shardlab.sketch.CentroidList.END;

import dev.shardlab.sketch.QuantileMethod.TDigest;
import java.util.SplittableRandom;

/**
 * The clustering of t-digest 3.2's {@code AVLTreeDigest}: a value joins the nearest centroid if
 * that has room. Chance settles ties and the order of merging; here it comes from a seed.
 */
final class TreeDigest implements DigestRecorder {
  /** Ascending input never merges, so past this many centroids for each unit they are shuffled. */
  private static final int CENTROIDS_PER_COMPRESSION = 20;

  private final TDigest method;
  private final long seed;
  private final SplittableRandom random;
  private CentroidList centroids;
  private double sizeLimit;
  private long count;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;

  TreeDigest(TDigest method, long seed) {
    this.method = method;
    this.seed = seed;
    random = new SplittableRandom(seed);
    sizeLimit = CENTROIDS_PER_COMPRESSION * method.compression();
    centroids = new CentroidList(sizeLimit);
  }

  @Override
  public void add(double value, long weight) {
    min = Math.min(min, value);
    max = Math.max(max, value);
    cluster(value, weight);
    if (centroids.size() > sizeLimit) {
      Digest crowded = result();
      centroids = new CentroidList(sizeLimit);
      count = 0;
      for (int i : shuffled(crowded.means().length)) {
        cluster(crowded.means()[i], crowded.weights()[i]);
      }
      // With a tiny compression this frees nothing, and the engines recurse until they crash.
      sizeLimit = centroids.size() >= sizeLimit ? 2.0 * centroids.size() : sizeLimit;
    }
  }

  @Override
  public void merge(Distribution other) {
    Digest digest = (Digest) other;
    for (int i : shuffled(digest.means().length)) {
      add(digest.means()[i], digest.weights()[i]);
    }
  }

  @Override
  public Digest result() {
    double[] means = new double[centroids.size()];
    long[] weights = new long[centroids.size()];
    for (int i = 0, at = centroids.first(); at != END; i++, at = centroids.next(at)) {
      means[i] = centroids.mean(at);
      weights[i] = centroids.weight(at);
    }
    return new Digest(method, seed, means, weights, min, max, 0);
  }

  private void cluster(double value, long weight) {
    int host = count == 0 || Double.isInfinite(value) ? END : host(value, weight);
    if (host == END) {
      centroids.insert(value, weight);
    } else {
      long held = centroids.weight(host);
      double mean = Digest.blend(centroids.mean(host), (double) held, value, (double) weight);
      centroids.update(host, mean, held + weight);
    }
    count += weight;
  }

  /** One of the centroids nearest to the value that have room for it, or {@code END}. */
  private int host(double value, long weight) {
    int nearest = centroids.floor(value);
    int above = centroids.next(nearest);
    if (above != END && distance(above, value) < distance(nearest, value)) {
      nearest = above;
    }
    double least = distance(nearest, value);
    long before = centroids.weightBefore(nearest);
    int host = END;
    int candidates = 0;
    for (int at = nearest; at != END && distance(at, value) == least; at = centroids.next(at)) {
      long held = centroids.weight(at);
      double quantile = count == 1 ? 0.5 : (before + (held - 1) / 2.0) / (count - 1);
      double room = 4 * count * quantile * (1 - quantile) / method.compression();
      if (held + weight <= room && (++candidates == 1 || random.nextInt(candidates) == 0)) {
        host = at;
      }
      before += held;
    }
    return host;
  }

  private double distance(int position, double value) {
    return Math.abs(centroids.mean(position) - value);
  }

  private int[] shuffled(int size) {
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }
}
