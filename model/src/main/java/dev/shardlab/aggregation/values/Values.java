package dev.shardlab.aggregation.values;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.ValueType;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.format.ValueFormat;
import java.util.Arrays;
import java.util.Objects;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ValuesSource} on one shard, confined to one collector. Every value is a long in {@link
 * #encoding}: dates are milliseconds, and a string is a number that holds for the whole shard.
 */
public abstract sealed class Values permits ColumnValues, MissingValues, NoValues, ScriptValues {
  private final ValueType type;
  private final Encoding encoding;
  private final ValueFormat format;

  /** The rows of the last read, where they differ from the block's. */
  final RowBlock rows = new RowBlock();

  long[] longs = {};
  private double[] doubles = {};
  private int[] origins = {};

  Values(ValueType type, Encoding encoding, ValueFormat format) {
    this.type = type;
    this.encoding = encoding;
    this.format = format;
  }

  /**
   * Reads the block's values into {@link #longs}, and returns a row for each: the block itself if
   * every document has exactly one. Otherwise a row without a value is left out, and one with
   * several is repeated, in ascending order of value. The result may be empty.
   */
  public abstract RowBlock read(RowBlock block);

  /** The values of the last read. The caller may overwrite them. */
  public final long[] longs() {
    return longs;
  }

  /** Decodes the values of the last read, which returned {@code read}. */
  public final double[] doubles(RowBlock read) {
    doubles = ArrayUtil.grow(doubles, read.count());
    encoding.toDoubles(longs, read.count(), doubles);
    return doubles;
  }

  public final ValueType type() {
    return type;
  }

  public final Encoding encoding() {
    return encoding;
  }

  public final ValueFormat format() {
    return format;
  }

  /** False for an unmapped field with no {@code missing}: it has no values and no type. */
  public boolean isMapped() {
    return true;
  }

  /** No value is below this. It exceeds {@link #max} if there are none. */
  public abstract long min();

  /** Whether it is known, with no reading, that no document has a value. */
  public boolean isEmpty() {
    return false;
  }

  public abstract long max();

  /** The string that a value stands for, where the encoding has a dictionary. */
  public BytesRef term(long value) {
    throw new IllegalStateException(type + " values are not terms");
  }

  /** The shard's terms, if every value is an ordinal into them. */
  public @Nullable Dictionary dictionary() {
    return null;
  }

  /** Orders two values as what they stand for. */
  public int compare(long left, long right) {
    return encoding.hasDictionary() && dictionary() == null
        ? term(left).compareTo(term(right))
        : Long.compare(left, right);
  }

  /**
   * The segment's column if the values are just its own, for shortcuts over a whole segment. Its
   * ordinals need {@link #fromColumn}.
   */
  public @Nullable FieldData fieldData(int segment) {
    return null;
  }

  /** The documents that have no value in {@link #fieldData}, which must exist. */
  public final FixedBitSet gaps(int segment) {
    FixedBitSet gaps = Objects.requireNonNull(fieldData(segment)).column().present();
    gaps.flip(0, gaps.length());
    return gaps;
  }

  /** The documents' own values, where {@code missing} only adds one that none of them equals. */
  public Values withoutMissing() {
    return this;
  }

  /** The value that {@link #withoutMissing} leaves out, if it leaves out any. */
  public long missingValue() {
    throw new IllegalStateException("no value stands in for missing ones");
  }

  /** What {@link #read} gives for a value of {@link #fieldData}. */
  public long fromColumn(int segment, long stored) {
    return stored;
  }

  /**
   * Makes {@link #rows} repeat each row of the block from its place in {@code firstOfRow} up to the
   * next row's. No loop runs over one row's values, whose number the processor could not predict.
   *
   * @return for each of the {@code count} rows made, the row that it repeats
   */
  final int[] repeatRows(RowBlock block, int[] firstOfRow, int count) {
    origins = ArrayUtil.growNoCopy(origins, count + 1);
    Arrays.fill(origins, 0, count, 0);
    for (int row = 0; row < block.count(); row++) {
      origins[firstOfRow[row]] = row; // A row without values is overwritten by the next.
    }
    for (int i = 1; i < count; i++) {
      origins[i] = Math.max(origins[i], origins[i - 1]);
    }
    rows.select(block, origins, count);
    return origins;
  }

  /** Starts {@link #rows} afresh for the values of this block. */
  final void clearRows(RowBlock block) {
    rows.clear(block.segment(), block.bucketLimit());
  }

  final void addRow(int doc, int bucket, long value) {
    if (rows.count() == longs.length) {
      longs = ArrayUtil.grow(longs, 2 * rows.count() + 1);
    }
    longs[rows.count()] = value;
    rows.add(doc, bucket);
  }
}
