package dev.shardlab.column;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;

/**
 * The documents of each value, so that a filter costs its matches and not a scan. A common value
 * has a bit set, and any other a list.
 */
final class InvertedColumn {
  /** With a document for each word, a bit set is quicker than a list and at most twice its size. */
  private static final int COMMON_FROM_ONE_IN = Long.SIZE;

  private final int docCount;
  private final long min;

  /** Where each value's list begins. That of a common value is empty. */
  private final int[] starts;

  private final int[] listed;
  private final int[] commonOffsets;
  private final FixedBitSet[] commonDocs;

  InvertedColumn(Column column, int[] docCounts) {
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
    fill(column);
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

  private void fill(Column column) {
    int[] next = starts.clone();
    for (int common = 0; common < commonOffsets.length; common++) {
      next[commonOffsets[common]] = ~common;
    }
    for (int doc = 0, index = 0; doc < docCount; doc++) {
      for (int end = column.end(doc), previous = -1; index < end; index++) {
        int offset = (int) (column.value(index) - min);
        if (next[offset] < 0) {
          commonDocs[~next[offset]].set(doc);
        } else if (offset != previous) {
          listed[next[offset]++] = doc;
        }
        previous = offset;
      }
    }
  }
}
