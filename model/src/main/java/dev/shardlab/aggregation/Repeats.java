package dev.shardlab.aggregation;

import org.apache.lucene.util.ArrayUtil;

/** Drops each row that has the document, the owner and the key of the one before it. */
final class Repeats {
  private final Block distinct = new Block();
  private int[] indices = {};
  private long[] distinctKeys = {};

  /** False only if there are none. */
  static boolean mayBeIn(Block rows, long[] keys) {
    if (!rows.mayRepeat()) {
      return false;
    }
    int[] docs = rows.docs();
    for (int i = 1, count = rows.count(); i < count; i++) {
      if (((keys[i] ^ keys[i - 1]) | (docs[i] ^ docs[i - 1])) == 0) {
        return true;
      }
    }
    return false;
  }

  /** The other rows, whose keys are then in {@link #keys}. */
  Block drop(Block rows, long[] keys) {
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
    distinct.select(rows, indices, count);
    return distinct;
  }

  long[] keys() {
    return distinctKeys;
  }
}
