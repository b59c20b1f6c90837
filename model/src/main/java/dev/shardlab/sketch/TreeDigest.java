package dev.shardlab.sketch;

import static dev.shardlab.sketch.CentroidList.END;

import dev.shardlab.sketch.QuantileMethod.TDigest;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * The clustering of t-digest 3.2's {@code AVLTreeDigest}: a value joins the nearest centroid if
 * that has room. Ties and the order of merging are random, here from a seed.
 */
final class TreeDigest implements DigestRecorder {
  /** Ascending input never merges, so past this many centroids for each unit they are shuffled. */
  private static final int CENTROIDS_PER_COMPRESSION = 20;

  /** Fewer values are not worth a table of guesses. */
  private static final int MIN_FOR_GUESSING = 128;

  private static final int GUESSES_AT_ONCE = 128;

  /** Keeps a bound below the room itself, however either is rounded. */
  private static final double SAFETY = 1 - 1e-6;

  /** A digest has about so many centroids for each unit of compression. */
  private static final int USUAL_CENTROIDS_PER_COMPRESSION = 5;

  private static final double[] NO_VALUES = {};

  private final TDigest method;
  private final long seed;
  private final SplittableRandom random;

  /** The first values, while they are too few for any centroid to have room for two. */
  private double[] singles = NO_VALUES;

  /** Null while all values are among the singles. */
  private @Nullable CentroidList centroids;

  private @Nullable NearestCentroids guesses;

  private long countAtGuessing;
  private long countAtAssuring;
  private double sizeLimit;
  private long count;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;

  TreeDigest(TDigest method, long seed) {
    this.method = method;
    this.seed = seed;
    random = new SplittableRandom(seed);
    sizeLimit = CENTROIDS_PER_COMPRESSION * method.compression();
  }

  @Override
  public void addAll(double[] values, int count) {
    int first = 0;
    while (first < count && guesses == null) {
      add(DigestRecorder.checked(values[first++]), 1);
    }
    int[] guessed = new int[first < count ? count : 0];
    for (int from = first; from < count; from += GUESSES_AT_ONCE) {
      int to = Math.min(count, from + GUESSES_AT_ONCE);
      CentroidList guessedIn = guesses == null ? null : centroids;
      if (guesses != null) {
        guesses.guess(values, guessed, from, to);
      }
      for (int next = from; next < to; ) {
        int doubtful =
            guessedIn != null && guessedIn == centroids
                ? guessedIn.absorb(values, guessed, next, to)
                : next;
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
    if (centroids == null) {
      if (weight == 1 && staysSingle(value)) {
        singles = ArrayUtil.grow(singles, (int) count + 1);
        singles[(int) count++] = value;
        return;
      }
      centroids = emptyList();
      for (double single : sortedSingles()) {
        centroids.append(single, 1);
      }
      singles = NO_VALUES;
    }
    cluster(centroids, value, weight);
    if (centroids.size() > sizeLimit) {
      centroids = reclustered();
    }
    if (count >= MIN_FOR_GUESSING && 4 * count > 5 * countAtAssuring) {
      assureRooms(centroids);
      if (guesses == null || count > 4 * countAtGuessing) {
        guesses = new NearestCentroids(centroids, count);
        countAtGuessing = count;
      }
    }
  }

  @Override
  public void merge(Quantiles other) {
    Digest digest = ((Digest) other).listed();
    for (int i : shuffled(digest.means().length)) {
      add(digest.means()[i], digest.weights()[i]);
    }
  }

  @Override
  public Digest result() {
    if (centroids != null) {
      return new Digest(method, seed, centroids.means(), centroids.weights(), min, max, 0);
    }
    long[] ones = new long[(int) count];
    Arrays.fill(ones, 1);
    return new Digest(method, seed, sortedSingles(), ones, min, max, 0);
  }

  /**
   * No centroid has room for more than the count divided by the compression. A sort would put a
   * negative zero before the zeros that came earlier, which clustering does not.
   */
  private boolean staysSingle(double value) {
    return count + 1 < 2 * method.compression()
        && Double.isFinite(value)
        && Double.compare(value, -0.0) != 0;
  }

  private double[] sortedSingles() {
    double[] sorted = Arrays.copyOf(singles, (int) count);
    Arrays.sort(sorted);
    return sorted;
  }

  private CentroidList emptyList() {
    return new CentroidList(
        USUAL_CENTROIDS_PER_COMPRESSION * method.compression(), 2 * singles.length);
  }

  private CentroidList reclustered() {
    Digest crowded = result();
    CentroidList fresh = emptyList();
    guesses = null;
    count = 0;
    countAtAssuring = 0;
    for (int i : shuffled(crowded.means().length)) {
      cluster(fresh, crowded.means()[i], crowded.weights()[i]);
    }
    // With a tiny compression this frees nothing, and the engines recurse until they crash.
    sizeLimit = fresh.size() >= sizeLimit ? 2.0 * fresh.size() : sizeLimit;
    return fresh;
  }

  /**
   * With a values below its middle and b above, a centroid's room is at least 4ab / (a + b) /
   * compression, which only grows. One pass for all costs less than a sum of weights for each.
   */
  private void assureRooms(CentroidList list) {
    double factor = 4 * SAFETY / (count - 1) / method.compression();
    long before = 0;
    for (int at = list.next(END); at != END; at = list.next(at)) {
      double below = before + (list.weight(at) - 1) / 2.0;
      list.assureRoom(at, (long) (below * (count - 1 - below) * factor));
      before += list.weight(at);
    }
    countAtAssuring = count;
  }

  private void cluster(CentroidList list, double value, long weight) {
    if (count == 0 || Double.isInfinite(value)) {
      list.insert(list.floor(Math.nextUp(value)), value, weight);
    } else {
      join(list, guesses == null ? list.firstNearest(value) : guesses.find(value), value, weight);
    }
    count += weight;
  }

  /** Adds a value to one of the nearest centroids that have room, or else as a new one. */
  private void join(CentroidList list, int nearest, double value, long weight) {
    double least = list.distance(nearest, value);
    int after = list.next(nearest);
    if (list.weight(nearest) + weight <= list.assuredRoom(nearest)
        && after != END
        && list.distance(after, value) != least) {
      blendInto(list, nearest, value, weight);
      return;
    }
    long before = list.weightBefore(nearest);
    int neighbour = nearest;
    int host = END;
    int candidates = 0;
    for (int at = nearest; at != END && list.distance(at, value) == least; at = list.next(at)) {
      long held = list.weight(at);
      double quantile = count == 1 ? 0.5 : (before + (held - 1) / 2.0) / (count - 1);
      double room = 4 * count * quantile * (1 - quantile) / method.compression();

      if (held + weight <= room && (++candidates == 1 || random.nextInt(candidates) == 0)) {
        host = at;
      }
      neighbour = list.mean(at) <= value ? at : neighbour;
      before += held;
    }
    if (host == END) {
      list.insert(neighbour, value, weight);
    } else {
      blendInto(list, host, value, weight);
    }
  }

  private static void blendInto(CentroidList list, int host, double value, long weight) {
    long held = list.weight(host);
    double mean = Digest.blend(list.mean(host), (double) held, value, (double) weight);
    list.update(host, mean, held + weight);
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
