package dev.shardlab.hits.sort;

import dev.shardlab.column.Column;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** Gathers the stored values by which one document is sorted: its own, or its nested documents'. */
final class FieldReader {
  private final ShardContext context;
  private final @Nullable NestedSort nested;
  private final Column[] columns;
  private long[] values = new long[1];
  private int count;

  /** An unmapped field has no values. */
  FieldReader(ShardContext context, @Nullable Field field, @Nullable NestedSort nested) {
    this.context = context;
    this.nested = field == null ? null : nested;
    this.columns = new Column[context.snapshot().segments().size()];
    Arrays.setAll(
        columns,
        segment ->
            field == null
                ? Column.empty(context.segment(segment).docCount())
                : context.snapshot().docValues(segment, field));
    if (this.nested != null) {
      this.nested.validate(context);
    }
  }

  /** The segment's column if each document is sorted by exactly its one value. */
  @Nullable Column dense(int segment) {
    return nested == null && columns[segment].isDense() ? columns[segment] : null;
  }

  /** Fills {@link #values} in ascending order, and says how many there are. */
  int read(int segment, int doc) {
    count = 0;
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
