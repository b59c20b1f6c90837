package dev.shardlab.aggregation.values;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import org.jspecify.annotations.Nullable;

/** A field that the index does not map. */
final class NoValues extends Values {
  NoValues(ValueType type, ValueFormat format) {
    super(type, type.encoding().isNumber() ? Encoding.LONG : type.encoding(), format);
  }

  @Override
  public RowBlock read(RowBlock block) {
    clearRows(block);
    return rows;
  }

  @Override
  public boolean isMapped() {
    return false;
  }

  @Override
  public long min() {
    return Long.MAX_VALUE;
  }

  @Override
  public long max() {
    return Long.MIN_VALUE;
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return encoding().hasDictionary() ? Dictionary.EMPTY : null;
  }
}
