package dev.shardlab.sketch;

import static dev.shardlab.sketch.CentroidList.END;

import dev.shardlab.sketch.QuantileMethod.TDigest;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The clustering of t-digest 3.2's {@code AVLTreeDigest}: a value joins the nearest centroid if
 * that has room. Ties and the order of merging are random, here from a seed.
 */
final class TreeDigest implements DigestRecorder {
  /** Ascending input never merges, so past this many centroids for each unit they are shuffled. */
  private static final int CENTROIDS_PER_COMPRESSION = 20;

  /** Fewer values are not worth a table of guesses. */
  private static final int MIN_FOR_GUESSING = 256;

  private static final int GUESSES_AT_ONCE = 128;

  /** Keeps a bound below the room itself, however either is rounded. */
  private static final double SAFETY = 1 - 1e-6;

  private final TDigest method;
  private final long seed;
  private final SplittableRandom random;
  private CentroidList centroids;
  private @Nullable NearestCentroids guesses;

  private long countAtGuessing;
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
  public void addAll(double[] values, int count) {
    int[] guessed = new int[count];
    for (int from = 0; from < count; from += GUESSES_AT_ONCE) {
      int to = Math.min(count, from + GUESSES_AT_ONCE);
      CentroidList guessedIn = centroids;
      if (guesses != null) {
        guesses.guess(values, guessed, from, to);
      }
      for (int next = from; next < to; ) {
        int doubtful = guessedIn == centroids ? centroids.absorb(values, guessed, next, to) : next;
        this.count += doubtful - next;
        if (doubtful < to) {
          add(DigestRecorder.checked(values[doubtful]), 1);
        }
        next = doubtful + 1;
      }
    }
  }

  @Override
  public void add(double value, long weight) {
    min = Math.min(min, value);
    max = Math.max(max, value);
    cluster(value, weight);
    if (centroids.size() > sizeLimit) {
      guesses = null;
      Digest crowded = result();
      centroids = new CentroidList(sizeLimit);
      count = 0;
      for (int i : shuffled(crowded.means().length)) {
        cluster(crowded.means()[i], crowded.weights()[i]);
      }
      // With a tiny compression this frees nothing, and the engines recurse until they crash.
      sizeLimit = centroids.size() >= sizeLimit ? 2.0 * centroids.size() : sizeLimit;
    }
    if (guesses == null ? count >= MIN_FOR_GUESSING : count > 2 * countAtGuessing) {
      guesses = new NearestCentroids(centroids, count);
      countAtGuessing = count;
    }
  }

  @Override
  public void merge(Quantiles other) {
    Digest digest = (Digest) other;
    for (int i : shuffled(digest.means().length)) {
      add(digest.means()[i], digest.weights()[i]);
    }
  }

  @Override
  public Digest result() {
    int[] positions = centroids.positions();
    double[] means = Arrays.stream(positions).mapToDouble(centroids::mean).toArray();
    long[] weights = Arrays.stream(positions).mapToLong(centroids::weight).toArray();
    return new Digest(method, seed, means, weights, min, max, 0);
  }

  private void cluster(double value, long weight) {
    if (count == 0 || Double.isInfinite(value)) {
      centroids.insert(centroids.floor(Math.nextUp(value)), value, weight);
    } else {
      join(guesses == null ? centroids.firstNearest(value) : guesses.find(value), value, weight);
    }
    count += weight;
  }

  /** Adds a value to one of the nearest centroids that have room, or else as a new one. */
  private void join(int nearest, double value, long weight) {
    double least = centroids.distance(nearest, value);
    int after = centroids.next(nearest);
    if (centroids.weight(nearest) + weight <= centroids.assuredRoom(nearest)
        && after != END
        && centroids.distance(after, value) != least) {
      blendInto(nearest, value, weight);
      return;
    }
    long before = centroids.weightBefore(nearest);
    int neighbour = nearest;
    int host = END;
    int candidates = 0;
    for (int at = nearest;
        at != END && centroids.distance(at, value) == least;
        at = centroids.next(at)) {
      long held = centroids.weight(at);
      double quantile = count == 1 ? 0.5 : (before + (held - 1) / 2.0) / (count - 1);
      double room = 4 * count * quantile * (1 - quantile) / method.compression();
      // With a values below its middle and b above, this is 4ab / (a + b) / compression, which only
      // grows.
      centroids.assureRoom(at, (long) (room * (count - 1) / count * SAFETY));
      if (held + weight <= room && (++candidates == 1 || random.nextInt(candidates) == 0)) {
        host = at;
      }
      neighbour = centroids.mean(at) <= value ? at : neighbour;
      before += held;
    }
    if (host == END) {
      centroids.insert(neighbour, value, weight);
    } else {
      blendInto(host, value, weight);
    }
  }

  private void blendInto(int host, double value, long weight) {
    long held = centroids.weight(host);
    double mean = Digest.blend(centroids.mean(host), (double) held, value, (double) weight);
    centroids.update(host, mean, held + weight);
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
