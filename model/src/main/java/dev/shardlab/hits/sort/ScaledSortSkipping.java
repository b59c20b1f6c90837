package dev.shardlab.hits.sort;

import static java.util.Objects.requireNonNull;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ShardContext;
import java.util.Collections;
import java.util.PriorityQueue;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * OpenSearch's fault in sorting by a {@code scaled_float}. Once it has counted enough hits, it
 * skips the documents whose indexed value cannot compete. But it compares the bits of a double with
 * the scaled longs, so a positive lower bound or a negative upper one skips the rest of the
 * segment.
 */
public final class ScaledSortSkipping {
  /** Lucene narrows its iterator again only to less than an eighth, rounded down. */
  private static final int LEAST_COST_TO_NARROW = 8;

  private final ShardContext context;
  private final ShardSort sort;
  private final FieldSort key;
  private final int size;
  private final long @Nullable [] cursor;
  private final PriorityQueue<long[]> worstFirst;
  private long uncounted;

  /** How many documents Lucene thinks are left to visit in this segment, or -1 before it knows. */
  private long cost;

  /**
   * @param threshold how many hits are counted before any is skipped
   */
  public ScaledSortSkipping(
      ShardContext context,
      ShardSort sort,
      FieldSort key,
      int size,
      long @Nullable [] cursor,
      int threshold) {
    this.context = context;
    this.sort = sort;
    this.key = key;
    this.size = size;
    this.cursor = cursor;
    this.worstFirst = new PriorityQueue<>(Collections.reverseOrder(sort::compare));
    this.uncounted = Math.max(size, threshold) + 1L;
  }

  /** The hits of the next segment that the engine gets to see. */
  public MatchSet seen(MatchSet hits) {
    int segment = hits.segment();
    Column column =
        context
            .reader()
            .segment(segment)
            .column(requireNonNull(context.reader().field(key.field())).path());
    FixedBitSet seen = new FixedBitSet(context.reader().segment(segment).docCount());
    int withValue = column.present().cardinality();
    cost = -1;
    for (int doc = 0; doc < seen.length(); doc++) {
      context.budget().step();
      if (hits.docs() != null && !hits.docs().get(doc)) {
        continue;
      }
      seen.set(doc);
      boolean skips = --uncounted == 0 && skipsRest(column, withValue, seen.length());
      if (offer(sort.row(segment, doc)) && worstFirst.size() == size && uncounted <= 0) {
        skips |= skipsRest(column, withValue, seen.length());
      }
      if (skips) {
        break;
      }
    }
    return MatchSet.of(context.reader().snapshot(), segment, seen);
  }

  private boolean offer(long[] row) {
    if ((cursor != null && sort.compare(row, cursor) <= 0)
        || (worstFirst.size() == size && sort.compare(row, worstFirst.element()) >= 0)) {
      return false;
    }
    if (worstFirst.size() == size) {
      worstFirst.remove();
    }
    return worstFirst.add(row);
  }

  private boolean skipsRest(Column column, int withValue, int docCount) {
    long[] worst = worstFirst.size() == size ? worstFirst.element() : null;
    long missing = rank(key.missingReal());
    boolean missingCompetes =
        (worst == null || missing < worst[0]) && (cursor == null || missing >= cursor[0]);
    if (withValue == 0
        || (worst == null && cursor == null)
        || (withValue < docCount && missingCompetes)) {
      return false;
    }
    // In ranks, the cursor is the lower bound and the worst hit the upper one.
    boolean excludesAll =
        (cursor != null && cursor[0] > rank(0)) || (worst != null && worst[0] < rank(0));
    if (cost < 0 && !excludesAll) {
      cost = column.valueCount();
    } else if (!excludesAll) {
      cost = Math.min(cost, withValue);
    }
    return excludesAll && (cost < 0 || cost >= LEAST_COST_TO_NARROW);
  }

  private long rank(double value) {
    return key.descending() ? ~Encoding.encodeDouble(value) : Encoding.encodeDouble(value);
  }
}
