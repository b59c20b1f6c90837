package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;

/** Walks a source's numbers a row of a block at a time, for metrics that pair several sources. */
final class RowCursor {
  private final Values values;
  private int[] docs = {};
  private int[] buckets = {};
  private double[] numbers = {};
  private int count;
  private int start;
  private int end;

  RowCursor(Values values) {
    this.values = values;
  }

  /** True if each row has exactly one number, so that {@link #numbers} can be read as it is. */
  boolean read(RowBlock block) {
    RowBlock rows = values.read(block);
    docs = rows.docs();
    buckets = rows.buckets();
    numbers = values.doubles(rows);
    count = rows.count();
    end = 0;
    return rows == block;
  }

  double[] numbers() {
    return numbers;
  }

  /** Moves to the block's next row, which is the one given, and returns how many numbers it has. */
  int advance(int doc, int bucket) {
    start = end;
    while (end < count && docs[end] == doc && buckets[end] == bucket) {
      end++;
    }
    return end - start;
  }

  /** One of the row's numbers, which are in ascending order. */
  double number(int index) {
    return numbers[start + index];
  }
}
