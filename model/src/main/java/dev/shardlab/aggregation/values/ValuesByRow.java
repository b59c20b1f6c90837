package dev.shardlab.aggregation.values;

import dev.shardlab.aggregation.RowBlock;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Reads a block's values, and notes where those of each row start. */
public final class ValuesByRow {
  private final Values values;
  private final RowBlock numbered = new RowBlock();
  private int[] rowNumbers = {};
  private int[] starts = {};
  private boolean oneEach;

  public ValuesByRow(Values values) {
    this.values = values;
  }

  /** Fills {@link Values#longs}, and returns how many values there are. */
  public int read(RowBlock block) {
    int rows = block.count();
    if (rowNumbers.length <= rows) {
      rowNumbers = IntStream.rangeClosed(0, Math.max(rows, RowBlock.SIZE)).toArray();
      starts = new int[rowNumbers.length];
    }
    // With each row as its own bucket, a value's bucket tells which row it came from.
    numbered.relabel(block, rowNumbers, rows);
    RowBlock read = values.read(numbered);
    oneEach = read == numbered;
    if (!oneEach) {
      int[] rowOfValue = read.buckets();
      Arrays.fill(starts, 0, rows + 1, 0);
      for (int i = 0; i < read.count(); i++) {
        starts[rowOfValue[i] + 1]++;
      }
      for (int row = 0; row < rows; row++) {
        starts[row + 1] += starts[row];
      }
    }
    return read.count();
  }

  /** Whether each row of the last read has exactly one value. */
  public boolean hasOneEach() {
    return oneEach;
  }

  /** Row i has the values from {@code starts()[i]} up to {@code starts()[i + 1]}. */
  public int[] starts() {
    return oneEach ? rowNumbers : starts;
  }
}
