package dev.shardlab.aggregation;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** A count for each bucket. */
public final class Counts {
  /** Four tables of this many still fit the first-level cache. */
  private static final int MOST_STRIPED_BUCKETS = 1 << 11;

  /** Stripes are cleared and added up again, which pays once each bucket has had this many rows. */
  private static final int ROWS_BEFORE_STRIPING = 16;

  private static final int STRIPES = 4;

  private int[] counts = {};
  private boolean isBorrowed;

  /** No entry of {@link #counts} exceeds this, with its stripes added. */
  private long total;

  /** What an int cannot hold, and weights. Empty in nearly every search. */
  private long[] surplus = {};

  /** Successive rows go to different stripes, so that a common bucket need not wait for itself. */
  private int @Nullable [] stripes;

  public long get(int bucket) {
    gatherStripes();
    return (bucket < counts.length ? counts[bucket] : 0)
        + (bucket < surplus.length ? surplus[bucket] : 0);
  }

  public void add(int bucket, int count) {
    prepare(bucket + 1, Math.max(0, count));
    counts[bucket] += count;
  }

  /** Counts each row in its bucket. */
  public void add(Block rows) {
    prepare(rows.bucketLimit(), rows.count());
    if (rows.soleBucket() >= 0) {
      counts[rows.soleBucket()] += rows.count();
    } else if (counts.length <= MOST_STRIPED_BUCKETS
        && total > Block.SIZE + (long) ROWS_BEFORE_STRIPING * counts.length) {
      stripes = stripes == null ? new int[STRIPES * counts.length] : stripes;
      countStriped(rows.buckets(), rows.count(), stripes);
    } else {
      countEach(rows.buckets(), rows.count(), counts);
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
    gatherStripes();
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

  /** Lists those of some successive buckets that have a count, and says how many. */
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
    gatherStripes();
    return surplus.length == 0 ? counts : null;
  }

  private void prepare(int buckets, int rows) {
    if (isBorrowed || buckets > counts.length) {
      gatherStripes();
      counts = Arrays.copyOf(counts, Math.max(buckets, (isBorrowed ? 1 : 2) * counts.length));
      isBorrowed = false;
    }
    if (total + rows > Integer.MAX_VALUE) {
      gatherStripes();
      for (int bucket = counts.length - 1; bucket >= 0; bucket--) {
        addWeight(bucket, counts[bucket]);
      }
      Arrays.fill(counts, 0);
      total = 0;
    }
    total += rows;
  }

  private void gatherStripes() {
    if (stripes != null) {
      for (int cell = 0; cell < stripes.length; cell++) {
        counts[cell / STRIPES] += stripes[cell];
      }
      stripes = null;
    }
  }

  private static void countEach(int[] buckets, int count, int[] counts) {
    for (int i = 0; i < count; i++) {
      counts[buckets[i]]++;
    }
  }

  private static void countStriped(int[] buckets, int count, int[] stripes) {
    int i = 0;
    for (; i < count - 3; i += STRIPES) {
      stripes[STRIPES * buckets[i]]++;
      stripes[STRIPES * buckets[i + 1] + 1]++;
      stripes[STRIPES * buckets[i + 2] + 2]++;
      stripes[STRIPES * buckets[i + 3] + 3]++;
    }
    for (; i < count; i++) {
      stripes[STRIPES * buckets[i]]++;
    }
  }
}
