package dev.shardlab.aggregation;

import static java.util.Objects.requireNonNull;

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
import java.util.function.LongFunction;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/**
 * What all bucket aggregations share on a shard. Given a long key for each row, it numbers the
 * buckets, counts their documents and feeds the children. An <em>owner</em> is a bucket of the
 * parent aggregation: the engines' owning bucket.
 */
public final class BucketCollector {
  /** The number of a bucket that no document fell into. */
  public static final int NONE = -1;

  /** What a hashed table and its counts take for each bucket, when they next grow. */
  private static final int BYTES_PER_HASHED_BUCKET = 64;

  /** The least that a bucket takes in a partial, and each of its children again. */
  private static final int BYTES_PER_BUILT_BUCKET = 96;

  /** A bucket that has been chosen for a partial. */
  public record Collected(long key, long docCount, Partials children) {}

  private final ShardContext shard;
  private final BucketTable table;
  private final ChildCollectors children;
  private final RowBlock selected = new RowBlock();
  private final RowBlock distinct = new RowBlock();
  private final RowBlock numbered = new RowBlock();
  private final Counts counts = new Counts();
  private final boolean canDefer;
  private final PerSegment<Column> docCountField;
  private int[] numbers = {};

  private long[] sameKeys = {};
  private int[] distinctRows = {};
  private long[] distinctKeys = {};
  private final boolean followedByChildren;
  private BucketNumbering numbering = BucketNumbering.AS_BUILT;
  private @Nullable FirstRows firstRows;
  private long reserved;
  private boolean countsRepeats;
  private int countedSegment = -1;

  /** For an aggregation that returns all its buckets. Keys lie from minKey to maxKey. */
  public BucketCollector(
      Aggregations children, ShardContext shard, int owners, long minKey, long maxKey) {
    this(
        children,
        shard,
        BucketTable.of(shard, Long.MAX_VALUE, owners, minKey, maxKey),
        Set.of(),
        CollectMode.DEPTH_FIRST);
  }

  private BucketCollector(
      Aggregations children,
      ShardContext shard,
      BucketTable table,
      Set<String> orderedBy,
      @Nullable CollectMode mode) {
    this.shard = shard;
    this.table = table;
    this.followedByChildren = !shard.exact() && children.followNumbering();
    this.docCountField =
        new PerSegment<>(segment -> shard.reader().segment(segment).column("_doc_count"));
    this.canDefer = mode != CollectMode.DEPTH_FIRST && orderedBy.isEmpty();
    int buckets = table instanceof BucketTable.Direct ? table.limit() + 1 : Aggregation.UNBOUNDED;
    this.children =
        new ChildCollectors(
            children,
            shard,
            buckets,
            child ->
                mode == CollectMode.DEPTH_FIRST
                    || orderedBy.contains(child.name())
                    || (mode == null
                        && buckets <= BucketTable.SMALL_TABLE
                        && !child.step().isHeavy()));
  }

  /**
   * For an aggregation that returns only its best buckets: children are then filled for those
   * alone, except the ones that the order reads. Without a {@code mode}, a child is deferred where
   * that saves work.
   */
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
        BucketTable.of(shard, shard.matchCount(), owners, minKey, maxKey),
        orderedBy,
        shard.exact() ? CollectMode.DEPTH_FIRST : mode);
  }

  /**
   * Says how the engine numbers these buckets, if not as it builds them. Call it before collection.
   */
  public BucketCollector numbered(BucketNumbering order) {
    if (followedByChildren && order != BucketNumbering.AS_BUILT) {
      numbering = order;
      noteFirstRows();
    }
    return this;
  }

  /** Makes {@link #inOrderOfFilling} possible. Call it before collection. */
  public void noteFirstRows() {
    firstRows = new FirstRows();
  }

  /** The positions of these buckets, from the one that was filled first. */
  public int[] inOrderOfFilling(int[] buckets) {
    return requireNonNull(firstRows).order(buckets);
  }

  /** These buckets, from the one that was filled first. */
  public int[] sortedByFilling(int[] buckets) {
    return Arrays.stream(inOrderOfFilling(buckets)).map(position -> buckets[position]).toArray();
  }

  /** An owner's buckets in the order in which the engine builds them, where that matters. */
  public int[] inBuildingOrder(int[] buckets) {
    return numbering == BucketNumbering.BUILT_AS_FILLED ? sortedByFilling(buckets) : buckets;
  }

  /** Makes {@link #add} count a row that repeats the one before it. */
  public void countRepeats() {
    countsRepeats = true;
  }

  public boolean countsRepeats() {
    return countsRepeats;
  }

  /** Puts each row into its key's bucket. A row that repeats the one before it counts once. */
  public void add(RowBlock rows, long[] keys) {
    if (!rows.mayRepeat() || countsRepeats) {
      addDistinct(rows, keys);
      return;
    }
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
    if (count < rows.count()) {
      distinct.select(rows, distinctRows, count);
    }
    addDistinct(count < rows.count() ? distinct : rows, distinctKeys);
  }

  /** Puts the row at {@code indices[i]} into the bucket of {@code keys[i]}, and no other row. */
  public void add(RowBlock rows, int[] indices, long[] keys, int count) {
    selected.select(rows, indices, count);
    add(selected, keys);
  }

  /** Puts every row into the bucket of one key. */
  public void addAll(RowBlock rows, long key) {
    if (rows.soleBucket() < 0 || rows.mayRepeat()) {
      sameKeys = ArrayUtil.growNoCopy(sameKeys, rows.count());
      Arrays.fill(sameKeys, 0, rows.count(), key);
      add(rows, sameKeys);
    } else if (rows.count() > 0) {
      int number = table.number(rows.soleBucket(), key);
      numbered.relabel(rows, number, table.limit());
      addNumbered();
    }
  }

  /** Puts the rows whose document is in a set into the bucket of one key. */
  public void addMatching(RowBlock rows, FixedBitSet docs, long key) {
    selected.select(rows, docs);
    addAll(selected, key);
  }

  /** Whether each document of this segment counts once, so that {@link #addCounts} may be used. */
  public boolean takesCounts(int segment) {
    return firstRows == null && docCountField.get(segment).valueCount() == 0;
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
    if (table instanceof BucketTable.Direct direct) {
      reserveCounts();
      counts.addAll(docCounts, keys, direct.minKey(), direct.limit());
      return;
    }
    for (int i = 0; i < docCounts.length; i++) {
      if (docCounts[i] != 0) {
        addCount(0, keys.applyAsLong(i), docCounts[i]);
      }
    }
  }

  /** Counts so many rows without reading them. Only if {@link #needsOnlyCounts}. */
  public void addCount(int owner, long key, int docCount) {
    if (docCount != 0) {
      int number = table.number(owner, key);
      reserveCounts();
      counts.add(number, docCount);
    }
  }

  /** The same for consecutive keys. It may keep the array, and never changes it. */
  public void addCounts(int segment, int[] docCounts, long firstKey) {
    if (counts.capacity() == 0 && listsKeysInOrder() && table.find(0, firstKey) == 0) {
      countedSegment = segment;
      counts.borrow(docCounts, shard.reader().segment(segment).docCount());
    } else {
      addCounts(segment, docCounts, offset -> firstKey + offset);
    }
  }

  /** Subtracts one from owner 0's count of each key. Only if {@link #listsKeysInOrder}. */
  public void subtract(long[] keys, int count) {
    counts.subtract(keys, count, table.key(0), table.limit());
  }

  /** Whether every child may be deferred until the top buckets are chosen. */
  public boolean canDefer() {
    return canDefer;
  }

  /**
   * Gives the children each bucket's documents, of the {@code matches} if there are any, in a
   * segment that has been counted and has so many {@code rows}. If they {@link #canDefer}, that is
   * done later and for the top buckets alone. Otherwise it needs {@link #listsKeysInOrder}.
   */
  public void feedChildren(
      int segment, @Nullable FixedBitSet matches, long rows, LongFunction<IntsRef> docsOfKey) {
    DeferredSegment postings =
        new DeferredSegment(
            segment,
            matches,
            rows,
            number -> number == table.limit() ? new IntsRef() : docsOfKey.apply(key(number)));
    if (canDefer) {
      children.defer(postings);
    } else {
      postings.play(filled(0), table.limit(), children::collect);
    }
  }

  /** An owner's counts by number and in order of key, if one table of ints holds them. */
  public @Nullable IntsRef countsByKey(int owner) {
    int[] all = counts.asInts();
    if (all == null || !(table instanceof BucketTable.Direct direct)) {
      return null;
    }
    int first = (int) Math.min((long) owner * direct.keys(), all.length);
    return new IntsRef(all, first, Math.min(direct.keys(), all.length - first));
  }

  /** The numbers of an owner's buckets that hold documents, in no order. After collection only. */
  public int[] filled(int owner) {
    return table.filled(owner, counts);
  }

  /** Whether {@link #filled} lists buckets in ascending order of key. */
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
    return number >= 0 ? counts.get(number) : 0;
  }

  /** Each bucket's value at a path that begins with a child's name. A negative number is empty. */
  public IntToDoubleFunction sortValues(List<String> path) {
    IntToDoubleFunction values = children.sortValues(path);
    int empty = table.limit();
    return number -> values.applyAsDouble(number < 0 ? empty : number);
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
    shard.budget().reserve((long) wanted.size() * BYTES_PER_BUILT_BUCKET * (1 + children.count()));
    shard.effort().add(Effort.Unit.BUCKETS, counts.filled());
    shard.effort().add(Effort.Unit.RETURNED, wanted.size());
    if (wantsEmpty) {
      wanted.add(table.limit());
    }
    List<Partials> partials =
        children.isEmpty()
            ? Collections.nCopies(wanted.size(), Partials.NONE)
            : children.partials(
                wanted.toArray(),
                table.limit() + 1,
                numbering == BucketNumbering.AS_BUILT ? null : inOrderOfFilling(wanted.toArray()));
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

  private void addDistinct(RowBlock rows, long[] keys) {
    if (rows.count() > 0) {
      numbers = ArrayUtil.growNoCopy(numbers, rows.count());
      table.number(rows, keys, numbers);
      numbered.relabel(rows, numbers, table.limit());
      addNumbered();
    }
  }

  private void addNumbered() {
    if (firstRows != null) {
      firstRows.note(numbered);
    }
    if (numbered.segment() != countedSegment) {
      reserveCounts();
      counts.add(numbered);
      if (docCountField.get(numbered.segment()).valueCount() > 0) {
        addExtraWeight(numbered, docCountField.get(numbered.segment()));
      }
    }
    if (!children.isEmpty()) {
      children.collect(numbered);
    }
  }

  private void reserveCounts() {
    if (reserved < table.limit()) {
      shard
          .budget()
          .reserve(
              (long) table.limit()
                  * (table instanceof BucketTable.Direct
                      ? Integer.BYTES
                      : BYTES_PER_HASHED_BUCKET));
      reserved = Math.max(table.limit(), 2 * reserved);
    }
  }

  /** A document with a {@code _doc_count} stands for that many. */
  private void addExtraWeight(RowBlock rows, Column weights) {
    int[] docs = rows.docs();
    for (int i = 0; i < rows.count(); i++) {
      int start = weights.start(docs[i]);
      if (start < weights.end(docs[i])) {
        counts.addWeight(rows.buckets()[i], weights.value(start) - 1);
      }
    }
  }
}
