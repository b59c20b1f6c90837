package dev.shardlab.fielddata;

import dev.shardlab.column.Column;
import dev.shardlab.memory.IncrementalBuild;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;

/**
 * The documents of each value, so that a filter costs its matches and not a scan. A common value
 * has a bit set, and any other a list.
 */
final class InvertedColumn {
  /** From one document in 64, a bit set is quicker than a list and at most twice its size. */
  private static final int COMMON_FROM_ONE_IN = Long.SIZE;

  private final int docCount;
  private final long min;

  /** Where each value's list begins. That of a common value is empty. */
  private final int[] starts;

  private final int[] listed;
  private final int[] commonOffsets;
  private final FixedBitSet[] commonDocs;

  private InvertedColumn(Column column, int[] docCounts) {
    docCount = column.docCount();
    min = column.min();
    int mostListed = docCount / COMMON_FROM_ONE_IN;
    commonOffsets =
        IntStream.range(0, docCounts.length).filter(at -> docCounts[at] > mostListed).toArray();
    commonDocs = new FixedBitSet[commonOffsets.length];
    Arrays.setAll(commonDocs, common -> new FixedBitSet(docCount));
    starts = new int[docCounts.length + 1];
    for (int offset = 0; offset < docCounts.length; offset++) {
      starts[offset + 1] =
          starts[offset] + (docCounts[offset] > mostListed ? 0 : docCounts[offset]);
    }
    listed = new int[starts[docCounts.length]];
  }

  static IncrementalBuild<InvertedColumn> build(Column column, int[] docCounts) {
    InvertedColumn inverted = new InvertedColumn(column, docCounts);
    // For each value, where its next document goes, or the complement of its bit set's number.
    int[] next = inverted.starts.clone();
    for (int common = 0; common < inverted.commonOffsets.length; common++) {
      next[inverted.commonOffsets[common]] = ~common;
    }
    Column.ValueVisitor add =
        (doc, index, value) -> {
          int offset = (int) (value - inverted.min);
          if (next[offset] < 0) {
            inverted.commonDocs[~next[offset]].set(doc);
          } else {
            inverted.listed[next[offset]++] = doc;
          }
        };
    return IncrementalBuild.inBlocks(
        column.docCount(), (from, to) -> column.forEachDistinct(from, to, add), () -> inverted);
  }

  long sizeInBytes() {
    return Integer.BYTES * ((long) starts.length + listed.length)
        + (long) commonDocs.length * docCount / Byte.SIZE;
  }

  /** How many documents {@link #between} would set one at a time. */
  int listedBetween(long from, long to) {
    return starts[(int) (to - min) + 1] - starts[(int) (from - min)];
  }

  /** The bounds are included, and lie within the column's. Do not modify the result. */
  FixedBitSet between(long from, long to) {
    int common = Arrays.binarySearch(commonOffsets, (int) (from - min));
    if (from == to && common >= 0) {
      return commonDocs[common];
    }
    FixedBitSet docs = new FixedBitSet(docCount);
    addBetween(from, to, docs);
    return docs;
  }

  void addBetween(long from, long to, FixedBitSet docs) {
    int first = (int) (from - min);
    int last = (int) (to - min);
    for (int index = starts[first]; index < starts[last + 1]; index++) {
      docs.set(listed[index]);
    }
    int found = Arrays.binarySearch(commonOffsets, first);
    for (int common = found < 0 ? ~found : found;
        common < commonOffsets.length && commonOffsets[common] <= last;
        common++) {
      docs.or(commonDocs[common]);
    }
  }
}
