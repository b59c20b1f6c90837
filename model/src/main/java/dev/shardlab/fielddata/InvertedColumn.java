package dev.shardlab.fielddata;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.column.Column;
import dev.shardlab.memory.IncrementalBuild;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;

/**
 * The documents of each value, so that a filter costs its matches and not a scan. A common value
 * has a bit set, and any other a list.
 */
final class InvertedColumn {
  /** From one document in 64, a bit set is quicker than a list and at most twice its size. */
  private static final int COMMON_FROM_ONE_IN = Long.SIZE;

  /** Sorting one listed document costs about as much as this many places in a bit set do. */
  private static final int DOCS_PER_SORTED = 1024;

  private final int docCount;
  private final long min;

  /** Where each value's list begins. That of a common value is empty. */
  private final int[] starts;

  private final int[] listed;
  private final int[] commonOffsets;
  private final DocSet[] commonDocs;

  private InvertedColumn(Column column, int[] docCounts) {
    docCount = column.docCount();
    min = column.min();
    int mostListed = docCount / COMMON_FROM_ONE_IN;
    commonOffsets =
        IntStream.range(0, docCounts.length).filter(at -> docCounts[at] > mostListed).toArray();
    commonDocs = new DocSet[commonOffsets.length];
    Arrays.setAll(commonDocs, common -> DocSet.of(new FixedBitSet(docCount)));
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
            inverted.commonDocs[~next[offset]].bits().set(doc);
          } else {
            inverted.listed[next[offset]++] = doc;
          }
        };
    return IncrementalBuild.inBlocks(
        column.docCount(), (from, to) -> column.forEachDistinct(from, to, add), () -> inverted);
  }

  long sizeInBytes() {
    return Integer.BYTES * ((long) starts.length + listed.length)
        + Arrays.stream(commonDocs).mapToLong(DocSet::sizeInBytes).sum();
  }

  /** How many documents {@link #between} would set one at a time. */
  int listedBetween(long from, long to) {
    return starts[(int) (to - min) + 1] - starts[(int) (from - min)];
  }

  /** The bounds are included, and lie within the column's. */
  DocSet between(long from, long to) {
    return union(IntArrayList.from((int) (from - min), (int) (to - min) + 1));
  }

  /** The values ascend. */
  DocSet anyOf(long[] values) {
    IntArrayList runs = new IntArrayList();
    for (long value : values) {
      if (value >= min && Long.compareUnsigned(value - min, starts.length - 1L) < 0) {
        runs.add((int) (value - min), (int) (value - min) + 1);
      }
    }
    return union(runs);
  }

  /** The documents of some runs of values, each given by its first offset and its end. */
  private DocSet union(IntArrayList runs) {
    List<DocSet> common = new ArrayList<>();
    long listedCount = 0;
    for (int run = 0; run < runs.size(); run += 2) {
      int first = runs.get(run);
      int end = runs.get(run + 1);
      listedCount += starts[end] - starts[first];
      int found = Arrays.binarySearch(commonOffsets, first);
      for (int at = found < 0 ? ~found : found;
          at < commonOffsets.length && commonOffsets[at] < end;
          at++) {
        common.add(commonDocs[at]);
      }
    }
    if (common.size() == 1 && listedCount == 0) {
      return common.get(0);
    }
    boolean isOneValue = runs.size() == 2 && runs.get(1) - runs.get(0) == 1;
    if (common.isEmpty() && (isOneValue || listedCount <= docCount / DOCS_PER_SORTED)) {
      return sorted(runs, (int) listedCount);
    }
    FixedBitSet docs = new FixedBitSet(docCount);
    for (int run = 0; run < runs.size(); run += 2) {
      for (int index = starts[runs.get(run)], end = starts[runs.get(run + 1)];
          index < end;
          index++) {
        docs.set(listed[index]);
      }
    }
    common.forEach(some -> docs.or(some.bits()));
    return DocSet.of(docs);
  }

  private DocSet sorted(IntArrayList runs, int listedCount) {
    IntArrayList joined = new IntArrayList(listedCount);
    for (int run = 0; run < runs.size(); run += 2) {
      int first = starts[runs.get(run)];
      joined.add(listed, first, starts[runs.get(run + 1)] - first);
    }
    int[] docs = joined.buffer;
    Arrays.sort(docs, 0, listedCount);
    int distinct = 0;
    for (int i = 0; i < listedCount; i++) {
      if (i == 0 || docs[i] != docs[distinct - 1]) {
        docs[distinct++] = docs[i];
      }
    }
    return DocSet.of(docCount, Arrays.copyOf(docs, distinct));
  }
}
