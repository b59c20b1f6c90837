package dev.shardlab.aggregation;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** A count for each bucket. */
public final class Counts {

  private static final int LANES = 4;
  private static final int MAX_LANE_BUCKETS = 4096;
  private static final int SAMPLED_ROWS = 32;

  private int[] counts = {};
  private boolean isBorrowed;

  /** No entry of {@link #counts} exceeds this. */
  private long total;

  /** What an int cannot hold, and what {@code _doc_count} adds. Empty in nearly every search. */
  private long[] surplus = {};

  /**
   * Counts that are still to be added, in several lanes for each bucket. Where most rows are in one
   * bucket, each addition to a single counter would wait for the one before.
   */
  private int @Nullable [] lanes;

  public long get(int bucket) {
    mergeLanes();

    return (bucket < counts.length ? counts[bucket] : 0)
        + (bucket < surplus.length ? surplus[bucket] : 0);
  }

  public void add(int bucket, int count) {
    prepare(bucket + 1, Math.max(0, count));
    counts[bucket] += count;
  }

  /** Counts each row in its bucket. */
  public void add(RowBlock rows) {
    prepare(rows.bucketLimit(), rows.count());
    if (rows.soleBucket() >= 0) {
      counts[rows.soleBucket()] += rows.count();

    } else if (rows.bucketLimit() <= Math.min(MAX_LANE_BUCKETS, total / LANES) && isSkewed(rows)) {
      countInLanes(rows);
    } else {
      countEach(rows.buckets(), rows.count(), counts);
    }
  }

  /** Adds each count to the bucket at its key's distance from {@code firstKey}. */
  void addAll(int[] added, IntToLongFunction keys, long firstKey, int bucketLimit) {
    long sum = 0;
    for (int count : added) {
      sum += count;
    }
    if (sum == 0) {
      return;
    }
    prepare(bucketLimit, (int) Math.min(sum, Integer.MAX_VALUE));
    int[] own = counts;
    for (int i = 0; i < added.length; i++) {
      if (added[i] != 0) {
        own[(int) (keys.applyAsLong(i) - firstKey)] += added[i];
      }
    }
  }

  /** Subtracts one for each key, from the bucket at its distance from {@code firstKey}. */
  void subtract(long[] keys, int count, long firstKey, int bucketLimit) {
    prepare(bucketLimit, 0);
    int[] own = counts;
    for (int i = 0; i < count; i++) {
      own[(int) (keys[i] - firstKey)]--;
    }
  }

  void addWeight(int bucket, long weight) {
    surplus = ArrayUtil.grow(surplus, bucket + 1);
    surplus[bucket] += weight;
  }

  /** Starts from these counts, none above {@code most}, and copies them only to add to them. */
  void borrow(int[] first, int most) {
    counts = first;
    isBorrowed = true;
    total = most;
  }

  /** No later bucket has been counted. */
  int capacity() {
    return counts.length;
  }

  /** How many buckets have a count. */
  int filled() {
    mergeLanes();

    int filled = 0;
    for (int bucket = 0; bucket < surplus.length; bucket++) {
      filled += Long.signum(get(bucket));
    }
    int[] rest = counts;
    for (int bucket = surplus.length; bucket < rest.length; bucket++) {
      filled += -rest[bucket] >>> 31;
    }
    return filled;
  }

  /** Lists those of some successive buckets that have a count, and returns how many. */
  int listFilled(int from, int to, int[] into) {
    int[] ints = asInts();
    int size = 0;
    for (int bucket = from, end = Math.min(to, counts.length); bucket < end; bucket++) {
      into[size] = bucket;
      size += (int) (-(ints == null ? get(bucket) : ints[bucket]) >>> 63);
    }
    return size;
  }

  /** All the counts, or null if ints do not hold them. Do not modify. */
  int @Nullable [] asInts() {
    mergeLanes();
    return surplus.length == 0 ? counts : null;
  }

  private void prepare(int buckets, int rows) {
    if (isBorrowed || buckets > counts.length) {

      counts = Arrays.copyOf(counts, Math.max(buckets, (isBorrowed ? 1 : 2) * counts.length));
      isBorrowed = false;
    }
    if (total + rows > Integer.MAX_VALUE) {
      mergeLanes();

      for (int bucket = counts.length - 1; bucket >= 0; bucket--) {
        addWeight(bucket, counts[bucket]);
      }
      Arrays.fill(counts, 0);
      total = 0;
    }
    total += rows;
  }

  private static boolean isSkewed(RowBlock rows) {
    int[] buckets = rows.buckets();
    int repeats = 0;
    for (int i = 1; i < Math.min(SAMPLED_ROWS, rows.count()); i++) {
      repeats += buckets[i] == buckets[i - 1] ? 1 : 0;
    }
    return repeats > SAMPLED_ROWS / 5;
  }

  private void countInLanes(RowBlock rows) {
    int[] parts = ArrayUtil.grow(lanes == null ? new int[0] : lanes, LANES * rows.bucketLimit());
    lanes = parts;
    int[] buckets = rows.buckets();
    for (int i = 0, count = rows.count(); i < count; i++) {
      parts[LANES * buckets[i] + (i & (LANES - 1))]++;
    }
  }

  private void mergeLanes() {
    if (lanes != null) {
      for (int at = Math.min(lanes.length, LANES * Math.min(MAX_LANE_BUCKETS, counts.length)) - 1;
          at >= 0;
          at--) {
        counts[at / LANES] += lanes[at];
      }
      lanes = null;
    }
  }

  private static void countEach(int[] buckets, int count, int[] counts) {
    for (int i = 0; i < count; i++) {
      counts[buckets[i]]++;
    }
  }
}
