package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Block;
import dev.shardlab.column.Column;
import dev.shardlab.segment.Segment;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a segment in the order of a single-valued field, so that those between two
 * values are found without a scan. It costs four bytes a document, a copy of the values, and a
 * sort.
 */
final class ValueOrder {
  /** A field that is asked for this often in one segment will be asked for again. */
  private static final int SCANS_BEFORE_SORTING = 2;

  /** Fewer are scanned in about the time of a look-up. */
  private static final int FEWEST_DOCS = 4 * Block.SIZE;

  private static final int DIGIT_BITS = 11;

  private record Scans(Column column) {}

  private record Sorted(Column column) {}

  private final Column column;
  private final int[] docs;
  private final Column sorted;

  private ValueOrder(Column column) {
    this.column = column;
    int[] order =
        IntStream.range(0, column.docCount())
            .filter(doc -> column.start(doc) < column.end(doc))
            .toArray();
    int[] spare = new int[order.length];
    int bits = Long.SIZE - Long.numberOfLeadingZeros(column.max() - column.min());
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      int[] next = spare;
      sortByDigit(order, shift, next);
      spare = order;
      order = next;
    }
    this.docs = order;
    this.sorted = column.gather(order);
  }

  /** Null where a scan is the better way, or the only one. */
  static @Nullable ValueOrder of(Segment segment, @Nullable Column column) {
    if (column == null || column.isMultiValued() || column.valueCount() < FEWEST_DOCS) {
      return null;
    }
    AtomicInteger scans = segment.derived(new Scans(column), AtomicInteger::new);
    return scans.getAndUpdate(count -> Math.min(count + 1, SCANS_BEFORE_SORTING))
            < SCANS_BEFORE_SORTING
        ? null
        : segment.derived(new Sorted(column), () -> new ValueOrder(column));
  }

  /** How many documents have a value. */
  int size() {
    return docs.length;
  }

  /** Documents with equal values are in ascending order. */
  int doc(int rank) {
    return docs[rank];
  }

  /** The value as the column stores it. */
  long value(int rank) {
    return sorted.value(rank);
  }

  /** The first rank from {@code from} on whose value fails a test that only low values pass. */
  int firstFailing(int from, LongPredicate test) {
    return 1
        + (int) Steps.lastPassing(from - 1, docs.length - 1, rank -> test.test(value((int) rank)));
  }

  private void sortByDigit(int[] from, int shift, int[] into) {
    int[] next = new int[(1 << DIGIT_BITS) + 1];
    for (int doc : from) {
      next[digit(doc, shift) + 1]++;
    }
    for (int digit = 1; digit < next.length; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int doc : from) {
      into[next[digit(doc, shift)]++] = doc;
    }
  }

  private int digit(int doc, int shift) {
    return (int) ((column.value(column.start(doc)) - column.min()) >>> shift)
        & ((1 << DIGIT_BITS) - 1);
  }
}
