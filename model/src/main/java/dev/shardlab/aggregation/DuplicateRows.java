package dev.shardlab.aggregation;

import org.apache.lucene.util.ArrayUtil;

/** Drops each row that has the document, the owner and the key of the one before it. */
final class DuplicateRows {
  private final RowBlock distinct = new RowBlock();
  private int[] indices = {};
  private long[] distinctKeys = {};

  /** The other rows, whose keys are then in {@link #keys}. */
  RowBlock drop(RowBlock rows, long[] keys) {
    indices = ArrayUtil.growNoCopy(indices, rows.count());
    distinctKeys = ArrayUtil.growNoCopy(distinctKeys, rows.count());
    int[] docs = rows.docs();
    int[] owners = rows.buckets();
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      if (i == 0
          || keys[i] != keys[i - 1]
          || docs[i] != docs[i - 1]
          || owners[i] != owners[i - 1]) {
        indices[count] = i;
        distinctKeys[count++] = keys[i];
      }
    }
    if (count == rows.count()) {
      return rows;
    }
    distinct.select(rows, indices, count);
    return distinct;
  }

  long[] keys() {
    return distinctKeys;
  }
}
