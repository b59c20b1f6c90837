package dev.shardlab.aggregation.values;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.column.Column;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.column.GlobalOrdinals;
import dev.shardlab.field.ValueType;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A field's doc values. */
final class ColumnValues extends Values {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final ShardContext shard;
  private final FieldData[] data;
  private final @Nullable GlobalOrdinals ordinals;
  private final boolean nanos;

  /** A runtime field keeps a document's repeated strings, which the shortcuts do not expect. */
  private final boolean mayRepeatTerms;

  /** The field, if it is a runtime field that fails on some documents. */
  private @Nullable Field failing;

  private int[] valueIndices = {};

  private int[] firstOfRow = {};
  private int[] offsetOfRow = {};
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;

  ColumnValues(ShardContext shard, Field field, ValueType type, ValueFormat format) {
    super(type, field.encoding().equals(Encoding.NANOS) ? Encoding.LONG : field.encoding(), format);
    this.shard = shard;
    mayRepeatTerms = field.isRuntime() && field.encoding().hasDictionary();
    nanos = field.encoding().kind() == Encoding.Kind.NANOS;
    ordinals = field.encoding().hasDictionary() ? shard.reader().ordinals(field) : null;
    data = new FieldData[shard.reader().segmentCount()];
    for (int segment = 0; segment < data.length; segment++) {
      data[segment] = shard.reader().fieldData(segment, field);
      if (shard.reader().runtime().failed(segment, field) != null) {
        failing = field;
      }
      Column column = data[segment].column();
      if (column.valueCount() > 0) {
        min = Math.min(min, fromColumn(segment, column.min()));
        max = Math.max(max, fromColumn(segment, column.max()));
      }
    }
  }

  @Override
  public RowBlock read(RowBlock block) {
    for (int row = 0; failing != null && row < block.count(); row++) {
      shard.reader().runtime().requireValues(block.segment(), failing, block.docs()[row]);
    }
    Column column = data[block.segment()].column();
    longs = ArrayUtil.growNoCopy(longs, block.count());
    RowBlock read = block;
    if (column.isDense() && block.isConsecutive()) {
      column.read(block.firstDoc(), block.count(), longs);
    } else if (!readOneEach(column, block)) {
      read = findValues(column, block);
      longs = ArrayUtil.growNoCopy(longs, read.count());
      column.read(valueIndices, read.count(), longs);
    }
    translate(block.segment(), longs, read.count());
    return read;
  }

  @Override
  public long min() {
    return min;
  }

  @Override
  public long max() {
    return max;
  }

  @Override
  public boolean isEmpty() {
    return min > max && failing == null;
  }

  @Override
  public BytesRef term(long value) {
    return ordinals == null ? super.term(value) : ordinals.dictionary().term((int) value);
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return ordinals == null ? null : ordinals.dictionary();
  }

  @Override
  public @Nullable FieldData fieldData(int segment) {
    return nanos || failing != null || (mayRepeatTerms && data[segment].column().isMultiValued())
        ? null
        : data[segment];
  }

  @Override
  public long fromColumn(int segment, long stored) {
    if (ordinals != null) {
      return ordinals.global(segment, (int) stored);
    }
    return nanos ? stored / NANOS_PER_MILLI : stored;
  }

  private boolean readOneEach(Column column, RowBlock block) {
    valueIndices = ArrayUtil.growNoCopy(valueIndices, column.isDense() ? 0 : block.count());
    return column.readOneEach(block.docs(), block.count(), valueIndices, longs);
  }

  /** Notes where in the column the block's values are, and returns a row for each. */
  private RowBlock findValues(Column column, RowBlock block) {
    firstOfRow = ArrayUtil.growNoCopy(firstOfRow, block.count());
    offsetOfRow = ArrayUtil.growNoCopy(offsetOfRow, block.count());
    column.readRuns(block.docs(), block.count(), offsetOfRow, firstOfRow);
    long total = 0;
    for (int row = 0; row < block.count(); row++) {
      int length = firstOfRow[row] - offsetOfRow[row];
      firstOfRow[row] = (int) total;
      offsetOfRow[row] -= (int) total;
      total += length;
    }
    if (total >= valueIndices.length) {
      shard.budget().reserveRows((double) total);
    }
    int count = (int) total;
    int[] rowOfValue = repeatRows(block, firstOfRow, count);
    valueIndices = ArrayUtil.growNoCopy(valueIndices, count);
    for (int i = 0; i < count; i++) {
      valueIndices[i] = i + offsetOfRow[rowOfValue[i]];
    }
    if (column.isMultiValued()) {
      rows.markRepeats();
    }
    return rows;
  }

  private void translate(int segment, long[] values, int count) {
    int[] toGlobal = ordinals == null ? null : ordinals.toGlobal(segment);
    if (toGlobal != null) {
      for (int i = 0; i < count; i++) {
        values[i] = toGlobal[(int) values[i]];
      }
    } else if (nanos) {
      for (int i = 0; i < count; i++) {
        values[i] /= NANOS_PER_MILLI;
      }
    }
  }
}
