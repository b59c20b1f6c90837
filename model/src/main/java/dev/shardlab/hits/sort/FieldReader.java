package dev.shardlab.hits.sort;

import dev.shardlab.column.Column;
import dev.shardlab.fielddata.BlockSummaries;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** Gathers the stored values by which one document is sorted: its own, or its nested documents'. */
final class FieldReader {
  private final ShardContext context;
  private final @Nullable NestedSort nested;
  private final @Nullable Field field;
  private final Column[] columns;

  /**
   * Whether it is a runtime field that fails on some documents, which must then be read one by one.
   */
  private final boolean mayFail;

  private long[] values = new long[1];
  private int[] spare = {};
  private int count;

  /** An unmapped field has no values. */
  FieldReader(ShardContext context, @Nullable Field field, @Nullable NestedSort nested) {
    this.context = context;
    this.field = field;
    this.nested = field == null ? null : nested;
    this.columns = new Column[context.reader().segmentCount()];
    Arrays.setAll(
        columns,
        segment ->
            field == null
                ? Column.empty(context.reader().segment(segment).docCount())
                : context.reader().fieldData(segment, field).column());
    this.mayFail =
        field != null
            && IntStream.range(0, columns.length)
                .anyMatch(segment -> context.reader().runtime().failed(segment, field) != null);
    if (this.nested != null) {
      this.nested.validate(context);
    }
  }

  /** Reads each document's one value, or says false if some may be sorted by none or several. */
  boolean readOneEach(int segment, int[] docs, int docCount, long[] into) {
    spare = ArrayUtil.growNoCopy(spare, columns[segment].isDense() ? 0 : docCount);
    return nested == null && !mayFail && columns[segment].readOneEach(docs, docCount, spare, into);
  }

  /**
   * As {@link KeyReader#leastRanks}.
   *
   * @param key gives a stored value's key, and keeps their order
   * @param absent the key of a document without a value
   */
  long @Nullable [] leastRanks(
      int segment, int blockSize, FieldSort sort, LongUnaryOperator key, long absent) {
    Column column = columns[segment];
    BlockSummaries blocks =
        field == null || mayFail || nested != null || sort.mode().isArithmetic()
            ? null
            : context.reader().fieldData(segment, field).blocks(Shortcut.BLOCK_SORT, true);
    if (blocks == null) {
      return null;
    }
    context.shortcuts().taken(Shortcut.BLOCK_SORT);
    long flip = sort.descending() ? -1 : 0;
    long[] ranks = new long[(column.docCount() + blockSize - 1) / blockSize];
    for (int i = 0, first = 0; i < ranks.length; i++, first += blockSize) {
      int docs = Math.min(blockSize, column.docCount() - first);
      ranks[i] = column.isDense() ? Long.MAX_VALUE : absent ^ flip;
      if (column.start(first) < column.start(first + docs)) {
        long best =
            sort.descending()
                ? blocks.max(first, first + docs - 1)
                : blocks.min(first, first + docs - 1);
        ranks[i] = Math.min(ranks[i], key.applyAsLong(best) ^ flip);
      }
    }
    return ranks;
  }

  /** Fills {@link #values} in ascending order, and says how many there are. */
  int read(int segment, int doc) {
    count = 0;
    if (mayFail && field != null) {
      context.reader().runtime().requireValues(segment, field, doc);
    }
    if (nested == null) {
      add(columns[segment], doc);
    } else {
      nested.forEachChild(context, segment, doc, child -> add(columns[segment], child));
      Arrays.sort(values, 0, count);
    }
    return count;
  }

  long[] values() {
    return values;
  }

  private void add(Column column, int doc) {
    int start = column.start(doc);
    int end = column.end(doc);
    values = ArrayUtil.grow(values, count + end - start);
    for (int index = start; index < end; index++) {
      values[count++] = column.value(index);
    }
  }
}
