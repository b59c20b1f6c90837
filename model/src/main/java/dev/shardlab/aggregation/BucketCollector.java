package dev.shardlab.aggregation;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.column.Column;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * What all bucket aggregations share on a shard. Given a long key for each row, it numbers the
 * buckets, counts their documents and feeds the children. An <em>owner</em> is a bucket of the
 * parent.
 */
public final class BucketCollector {
  /** The number of a bucket that no document fell into. */
  public static final int NONE = -1;

  /** Up to here a table costs less than hashing or a second pass, however few the documents. */
  private static final int SMALL_TABLE = 1 << 12;

  /** Clearing and scanning this many slots still costs less than hashing one document. */
  private static final int SLOTS_A_DOCUMENT = 8;

  /** What a hashed table and its counts take for each bucket, when they next grow. */
  private static final int BYTES_A_HASHED_BUCKET = 64;

  /** The least that a bucket takes in a partial, and each of its children again. */
  private static final int BYTES_A_BUILT_BUCKET = 96;

  /** A bucket that has been chosen for a partial. */
  public record Collected(long key, long docCount, Partials children) {}

  private final ShardContext shard;
  private final BucketTable table;
  private final ChildCollectors children;
  private final Block selected = new Block();
  private final Block picked = new Block();
  private final Block numbered = new Block();
  private long[] counts = {};
  private int[] numbers = {};
  private int[] distinctRows = {};
  private long[] distinctKeys = {};
  private long[] sameKeys = {};
  private int countedSegment = -1;
  private int weighedSegment = -1;
  private @Nullable Column weights;

  /** For an aggregation that returns all its buckets. Keys lie from minKey to maxKey. */
  public BucketCollector(
      Aggregations children, ShardContext shard, int owners, long minKey, long maxKey) {
    this(children, shard, table(shard, owners, minKey, maxKey), Set.of(), CollectMode.DEPTH_FIRST);
  }

  private BucketCollector(
      Aggregations children,
      ShardContext shard,
      BucketTable table,
      Set<String> orderedBy,
      @Nullable CollectMode mode) {
    this.shard = shard;
    this.table = table;
    int buckets = table instanceof BucketTable.Direct ? table.limit() + 1 : Aggregation.UNBOUNDED;
    this.children =
        new ChildCollectors(
            children,
            shard,
            buckets,
            child ->
                mode == CollectMode.DEPTH_FIRST
                    || orderedBy.contains(child.name())
                    || (mode == null && buckets <= SMALL_TABLE && !child.step().isHeavy()));
  }

  /**
   * For an aggregation that returns only its best buckets: children are then filled for those
   * alone, except the ones that the order reads.
   */
  public static BucketCollector cutting(
      Aggregations children,
      ShardContext shard,
      int owners,
      long minKey,
      long maxKey,
      Set<String> orderedBy) {
    return cutting(children, shard, owners, minKey, maxKey, orderedBy, null);
  }

  /** The same in the mode that the request names. Null defers a child where that saves work. */
  public static BucketCollector cutting(
      Aggregations children,
      ShardContext shard,
      int owners,
      long minKey,
      long maxKey,
      Set<String> orderedBy,
      @Nullable CollectMode mode) {
    return new BucketCollector(
        children,
        shard,
        table(shard, owners, minKey, maxKey),
        orderedBy,
        shard.exact() ? CollectMode.DEPTH_FIRST : mode);
  }

  /** Puts each row into its key's bucket. A row that repeats the one before it counts once. */
  public void add(Block rows, long[] keys) {
    if (rows.mayRepeat() && hasRepeats(rows, keys)) {
      int count = dropRepeats(rows, keys);
      picked.select(rows, distinctRows, count);
      addDistinct(picked, distinctKeys);
    } else {
      addDistinct(rows, keys);
    }
  }

  /** Puts the row at {@code indices[i]} into the bucket of {@code keys[i]}, and no other row. */
  public void add(Block rows, int[] indices, long[] keys, int count) {
    selected.select(rows, indices, count);
    add(selected, keys);
  }

  /** Puts every row into the bucket of one key. */
  public void addAll(Block rows, long key) {
    sameKeys = ArrayUtil.growNoCopy(sameKeys, rows.count());
    if (rows.soleBucket() < 0 || rows.mayRepeat() || rows.count() == 0) {
      Arrays.fill(sameKeys, 0, rows.count(), key);
      add(rows, sameKeys);
      return;
    }
    sameKeys[0] = key;
    picked.clear(rows.segment(), rows.bucketLimit());
    picked.add(0, rows.soleBucket());
    number(picked, sameKeys);
    int number = numbers[0];
    numbers = ArrayUtil.growNoCopy(numbers, rows.count());
    Arrays.fill(numbers, 0, rows.count(), number);
    addNumbered(rows);
  }

  /** Whether each document of this segment counts once, so that {@link #addCounts} may be used. */
  public boolean takesCounts(int segment) {
    return weights(segment) == null;
  }

  /** Whether {@link #addCounts} may stand in for a scan of this segment. */
  public boolean needsOnlyCounts(int segment) {
    return children.isEmpty() && takesCounts(segment);
  }

  /**
   * Counts a whole segment at once: {@code docCounts[i]} documents, where that is not 0, in owner
   * 0's bucket of {@code keys(i)}. Rows of the segment that are added afterwards only feed the
   * children.
   */
  public void addCounts(int segment, int[] docCounts, IntToLongFunction keys) {
    countedSegment = segment;
    long[] blockKeys = new long[Math.min(Block.SIZE, docCounts.length)];
    int[] blockCounts = new int[blockKeys.length];
    for (int next = 0; next < docCounts.length; ) {
      int count = 0;
      for (; next < docCounts.length && count < blockKeys.length; next++) {
        if (docCounts[next] != 0) {
          blockKeys[count] = keys.applyAsLong(next);
          blockCounts[count++] = docCounts[next];
        }
      }
      picked.span(0, 0, count);
      number(picked, blockKeys);
      for (int i = 0; i < count; i++) {
        counts[numbers[i]] += blockCounts[i];
      }
    }
  }

  /** The numbers of an owner's buckets that hold documents, in no order. After collection only. */
  public int[] filled(int owner) {
    return table.filled(owner, counts);
  }

  /** Whether {@link #filled} lists buckets in ascending order of key after all. */
  public boolean listsKeysInOrder() {
    return table instanceof BucketTable.Direct;
  }

  /** The number of an owner's bucket, or {@link #NONE} if it is empty. */
  public int find(int owner, long key) {
    int number = table.find(owner, key);
    return docCount(number) == 0 ? NONE : number;
  }

  public long key(int number) {
    return table.key(number);
  }

  /** How many buckets have been numbered at most. */
  public int limit() {
    return table.limit();
  }

  public long docCount(int number) {
    return number >= 0 && number < counts.length ? counts[number] : 0;
  }

  /** Each bucket's value at a path that begins with a child's name. Takes {@link #NONE} too. */
  public IntToDoubleFunction sortValues(List<String> path) {
    IntToDoubleFunction values = children.sortValues(path);
    return number -> values.applyAsDouble(number == NONE ? table.limit() : number);
  }

  /**
   * Builds the chosen buckets of each owner, in the order given. Call it once. {@link #NONE} gives
   * an empty bucket with key 0 and empty children; other numbers must be distinct.
   */
  public List<List<Collected>> build(List<int[]> chosen) {
    IntArrayList wanted = new IntArrayList();
    boolean wantsEmpty = false;
    for (int[] ofOwner : chosen) {
      for (int number : ofOwner) {
        if (number == NONE) {
          wantsEmpty = true;
        } else {
          wanted.add(number);
        }
      }
    }
    shard.reserve((long) wanted.size() * BYTES_A_BUILT_BUCKET * (1 + children.count()));
    shard.effort().add(Effort.Unit.BUCKETS, filledCount());
    shard.effort().add(Effort.Unit.RETURNED, wanted.size());
    if (wantsEmpty) {
      wanted.add(table.limit());
    }
    List<Partials> partials =
        children.isEmpty()
            ? Collections.nCopies(wanted.size(), Partials.NONE)
            : children.partials(wanted.toArray(), table.limit() + 1);
    List<List<Collected>> built = new ArrayList<>(chosen.size());
    int next = 0;
    for (int[] ofOwner : chosen) {
      List<Collected> buckets = new ArrayList<>(ofOwner.length);
      for (int number : ofOwner) {
        buckets.add(
            number == NONE
                ? new Collected(0, 0, partials.get(wanted.size() - 1))
                : new Collected(key(number), docCount(number), partials.get(next++)));
      }
      built.add(buckets);
    }
    return built;
  }

  private int filledCount() {
    int filled = 0;
    for (long count : counts) {
      filled += Long.signum(count);
    }
    return filled;
  }

  private void addDistinct(Block rows, long[] keys) {
    if (rows.count() > 0) {
      number(rows, keys);
      addNumbered(rows);
    }
  }

  private void addNumbered(Block rows) {
    numbered.relabel(rows, numbers, table.limit());
    if (rows.segment() != countedSegment) {
      count(numbered);
    }
    if (!children.isEmpty()) {
      children.collect(numbered);
    }
  }

  private void count(Block rows) {
    if (rows.soleBucket() >= 0) {
      counts[rows.soleBucket()] += rows.count();
    } else {
      countEach(numbers, rows.count(), counts);
    }
    Column weights = weights(rows.segment());
    if (weights != null) {
      addExtraWeight(rows, weights);
    }
  }

  private static void countEach(int[] numbers, int count, long[] counts) {
    for (int i = 0; i < count; i++) {
      counts[numbers[i]]++;
    }
  }

  private void number(Block rows, long[] keys) {
    numbers = ArrayUtil.growNoCopy(numbers, rows.count());
    table.number(rows, keys, numbers);
    if (counts.length < table.limit()) {
      shard.reserve(
          (long) table.limit()
              * (table instanceof BucketTable.Direct ? Long.BYTES : BYTES_A_HASHED_BUCKET));
      counts = Arrays.copyOf(counts, Math.max(table.limit(), 2 * counts.length));
    }
  }

  private static boolean hasRepeats(Block rows, long[] keys) {
    int[] docs = rows.docs();
    for (int i = 1; i < rows.count(); i++) {
      if (((keys[i] ^ keys[i - 1]) | (docs[i] ^ docs[i - 1])) == 0) {
        return true;
      }
    }
    return false;
  }

  private int dropRepeats(Block rows, long[] keys) {
    distinctRows = ArrayUtil.growNoCopy(distinctRows, rows.count());
    distinctKeys = ArrayUtil.growNoCopy(distinctKeys, rows.count());
    int[] docs = rows.docs();
    int[] owners = rows.buckets();
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      if (i == 0
          || keys[i] != keys[i - 1]
          || docs[i] != docs[i - 1]
          || owners[i] != owners[i - 1]) {
        distinctRows[count] = i;
        distinctKeys[count++] = keys[i];
      }
    }
    return count;
  }

  /** A document with a {@code _doc_count} stands for that many. */
  private void addExtraWeight(Block rows, Column weights) {
    int[] docs = rows.docs();
    for (int i = 0; i < rows.count(); i++) {
      int start = weights.start(docs[i]);
      if (start < weights.end(docs[i])) {
        counts[numbers[i]] += weights.value(start) - 1;
      }
    }
  }

  private @Nullable Column weights(int segment) {
    if (segment != weighedSegment) {
      Column column = shard.segment(segment).column("_doc_count");
      weights = column.valueCount() == 0 ? null : column;
      weighedSegment = segment;
    }
    return weights;
  }

  private static BucketTable table(ShardContext shard, int owners, long minKey, long maxKey) {
    long docs = shard.snapshot().segments().stream().mapToLong(segment -> segment.docCount()).sum();
    long affordable =
        Math.min(Math.max(SMALL_TABLE, SLOTS_A_DOCUMENT * docs), Integer.MAX_VALUE / 2);
    long spread = maxKey < minKey ? 0 : maxKey - minKey;
    return spread >= 0 && spread < affordable / owners
        ? new BucketTable.Direct(owners, minKey, (int) spread + 1)
        : new BucketTable.Hashed();
  }
}
