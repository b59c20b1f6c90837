package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.LongArrayList;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.BucketNumbering;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.column.Column;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.mapping.IndexSort;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** Collects one page of a composite. Its parents have one bucket, so every row is in owner 0. */
final class CompositeCollector implements Collector<List<Composite.Entry>> {
  private static final int FEWEST_REMEMBERED_ROWS = 16;

  private final ShardContext shard;
  private final CompositeColumn[] columns;
  final CompositeColumn leader;
  private final CompositePage page;
  final BucketCollector buckets;
  private final boolean hasAfter;
  private final boolean countsRepeats;
  private final long[] current;
  private @Nullable RecentCompositeKeys recent;
  private final RowBlock candidates = new RowBlock();
  private final IntArrayList indices = new IntArrayList();
  private final LongArrayList numbers = new LongArrayList();
  private int[] candidateRows = {};

  CompositeCollector(Composite request, ShardContext shard, int owners) {
    JsonNode after = request.after();
    this.shard = shard;
    this.columns =
        request.sources().stream()
            .map(
                source ->
                    new CompositeColumn(
                        source, after == null ? null : after.get(source.name()), shard))
            .toArray(CompositeColumn[]::new);
    this.leader = columns[0];
    this.page = new CompositePage(columns, request.size());
    this.buckets =
        BucketCollector.cutting(
                request.children(), shard, owners, 0, Integer.MAX_VALUE, Set.of(), null)
            .numbered(BucketNumbering.BUILT_AS_FILLED);
    this.hasAfter = after != null;
    this.countsRepeats =
        shard.engine().has(BucketTraits.COMPOSITE_COUNTS_REPEATS) && !shard.exact();
    this.current = new long[2 * columns.length];
  }

  @Override
  public void collect(RowBlock block) {
    leader.read(block);
    candidateRows = ArrayUtil.growNoCopy(candidateRows, block.count());
    int count = findCandidates(block.count());
    if (count == block.count()) {
      add(block, 1);
    } else if (count > 0) {
      candidates.select(block, candidateRows, count);
      add(candidates, 0);
    }
  }

  /**
   * Where the index is sorted by the first source, a block's first and last document tell if it is
   * outside the page.
   */
  @Override
  public boolean skips(RowBlock block) {
    int segment = block.segment();
    FieldData data = leader.values().fieldData(segment);
    Column column = data == null ? null : data.column();
    List<IndexSort> sort = shard.reader().mapping().indexSort();
    if (sort.isEmpty()
        || column == null
        || !column.isDense()
        || !column.equals(shard.reader().segment(segment).column(sort.get(0).field().path()))
        || leader.source().keys() instanceof CompositeSource.Tiles) {
      return false;
    }
    long first = leadingKey(segment, column.value(block.docs()[0]));
    long last = leadingKey(segment, column.value(block.docs()[block.count() - 1]));
    return (isPastPage(first) && isPastPage(last))
        || (isBeforePage(false, first) && isBeforePage(false, last));
  }

  @Override
  public List<List<Composite.Entry>> partials(int[] owners) {
    int[] chosen = page.numbers().map(number -> buckets.find(0, number)).toArray();
    int[] built = buckets.inBuildingOrder(chosen);
    List<BucketCollector.Collected> collected = buckets.build(List.of(built)).get(0);
    IntIntHashMap positions = IntIntHashMap.from(built, IntStream.range(0, built.length).toArray());
    List<Composite.Entry> entries =
        Arrays.stream(chosen)
            .mapToObj(number -> collected.get(positions.get(number)))
            .map(
                bucket ->
                    new Composite.Entry(
                        page.parts((int) bucket.key()), bucket.docCount(), bucket.children()))
            .toList();
    return Arrays.stream(owners)
        .mapToObj(owner -> owner == 0 ? entries : List.<Composite.Entry>of())
        .toList();
  }

  /** Finds the rows that may be on the page, judging by the first source alone. */
  private int findCandidates(int rows) {
    if (leader.hasOneEach() && leader.isOrdered()) {
      return findBetweenBounds(rows);
    }
    long[] keys = leader.keys();
    int[] starts = leader.starts();
    int count = 0;
    for (int row = 0; row < rows; row++) {
      int values = starts[row + 1] - starts[row];
      if (values > 1 || mayLead(values == 0, values == 0 ? 0 : keys[starts[row]])) {
        candidateRows[count++] = row;
      }
    }
    return count;
  }

  /** The same without a branch. It may also find rows at a bound that are not on the page. */
  private int findBetweenBounds(int rows) {
    boolean descending = leader.source().descending();
    long from = leader.afterKey().orElse(descending ? Long.MAX_VALUE : Long.MIN_VALUE);
    long to = page.lastLeadingKey().orElse(descending ? Long.MIN_VALUE : Long.MAX_VALUE);
    long least = descending ? to : from;
    long greatest = descending ? from : to;
    long[] keys = leader.keys();
    int count = 0;
    for (int row = 0; row < rows; row++) {
      candidateRows[count] = row;
      count += (keys[row] >= least ? 1 : 0) & (keys[row] <= greatest ? 1 : 0);
    }
    return count;
  }

  private boolean mayLead(boolean isMissing, long key) {
    return page.compareToLast(0, isMissing, key) <= 0 && !isBeforePage(isMissing, key);
  }

  boolean isBeforePage(boolean isMissing, long key) {
    return hasAfter && leader.compareToAfter(isMissing, key) < 0;
  }

  boolean isPastPage(long key) {
    return page.compareToLast(0, false, key) > 0;
  }

  long leadingKey(int segment, long stored) {
    return leader.key(leader.values().fromColumn(segment, stored));
  }

  void add(RowBlock rows, int firstUnread) {
    for (int source = firstUnread; source < columns.length; source++) {
      columns[source].read(rows);
    }
    if (rows.count() >= FEWEST_REMEMBERED_ROWS
        && Arrays.stream(columns).allMatch(CompositeColumn::hasOneEach)) {
      addSingles(rows);
    } else {
      for (int row = 0; row < rows.count(); row++) {
        combine(rows, row, 0, hasAfter, true);
      }
    }
    flush(rows);
  }

  /** Rows with the same key all go where the first one went. */
  private void addSingles(RowBlock rows) {
    if (recent == null) {
      recent = new RecentCompositeKeys(columns);
    }
    RecentCompositeKeys known = recent;
    known.start(rows.count());
    for (int row = 0; row < rows.count(); row++) {
      flushIfFull(rows);
      int number = known.numberOf(row);
      if (number == RecentCompositeKeys.UNKNOWN) {
        int before = numbers.size();
        combine(rows, row, 0, hasAfter, true);
        known.remember(
            row,
            numbers.size() > before ? (int) numbers.get(before) : RecentCompositeKeys.OFF_PAGE);
      } else if (number != RecentCompositeKeys.OFF_PAGE) {
        indices.add(row);
        numbers.add(number);
      }
    }
  }

  private void flushIfFull(RowBlock rows) {
    if (numbers.size() >= RowBlock.SIZE) {
      flush(rows);
    }
  }

  /**
   * The flags say whether the key's parts so far equal those of {@code after}, and those of the
   * page's last key.
   */
  private void combine(RowBlock rows, int row, int source, boolean atAfter, boolean atLast) {
    if (source == columns.length) {
      if (!atAfter) {
        flushIfFull(rows);
        indices.add(row);
        numbers.add(page.number(current));
      }
      return;
    }
    CompositeColumn column = columns[source];
    long[] keys = column.keys();
    int start = column.starts()[row];
    int end = column.starts()[row + 1];
    boolean isMissing = column.isMissing(row);
    for (int i = start; i < end || (isMissing && i == start); i++) {
      long key = isMissing ? 0 : keys[i];
      int fromAfter = atAfter ? column.compareToAfter(isMissing, key) : 1;
      int fromLast = atLast ? page.compareToLast(source, isMissing, key) : -1;
      boolean repeats = i > start && key == keys[i - 1];
      if (fromAfter >= 0 && fromLast <= 0 && (countsRepeats || !repeats)) {
        if (repeats) {
          flush(rows); // Within one block, the children would take the repeat for a second value.
        }
        current[2 * source] = isMissing ? 1 : 0;
        current[2 * source + 1] = key;
        combine(rows, row, source + 1, fromAfter == 0, fromLast == 0);
      }
    }
  }

  private void flush(RowBlock rows) {
    shard.budget().check();
    buckets.add(rows, indices.buffer, numbers.buffer, numbers.size());
    indices.elementsCount = 0;
    numbers.elementsCount = 0;
  }
}
