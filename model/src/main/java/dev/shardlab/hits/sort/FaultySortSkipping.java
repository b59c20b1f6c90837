package dev.shardlab.hits.sort;

import static java.util.Objects.requireNonNull;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.Sorting;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ShardContext;
import java.util.Collections;
import java.util.PriorityQueue;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * OpenSearch's loss of hits in a sort by a number. Once it has counted enough hits, it skips the
 * documents that have no indexed value between the cursor and the worst hit. That is wrong where
 * the sort key is not such a value: for a nested field, a sum, a mean, a median, or a {@code
 * scaled_float}.
 */
public final class FaultySortSkipping {
  /** After so many tries in a segment, Lucene makes only one in {@link #LATER_TRIES}. */
  private static final int FIRST_TRIES = 256;

  private static final int LATER_TRIES = 32;

  /** Lucene narrows the documents to visit only to less than this fraction. */
  private static final int NARROWING = 8;

  private final ShardContext context;
  private final ShardSort sort;
  private final FieldSort key;
  private final Field field;
  private final int size;
  private final long @Nullable [] cursor;
  private final PriorityQueue<long[]> worstFirst;
  private long uncounted;

  /**
   * @param threshold how many hits are counted before any is skipped
   */
  public FaultySortSkipping(
      ShardContext context,
      ShardSort sort,
      FieldSort key,
      int size,
      long @Nullable [] cursor,
      int threshold) {
    this.context = context;
    this.sort = sort;
    this.key = key;
    this.field = requireNonNull(context.reader().field(key.field()));
    this.size = size;
    this.cursor = cursor;
    this.worstFirst = new PriorityQueue<>(Collections.reverseOrder(sort::compare));
    this.uncounted = Math.max(size, threshold) + 1L;
  }

  /** Whether the engine can lose hits in a sort by this key. */
  public static boolean affects(FieldSort key, ShardContext context) {
    Field field = context.reader().field(key.field());
    return field != null
        && field.isIndexed()
        && key.numericType() == null
        && context.engine().has(HitsTraits.SORT_SKIPPING_LOSES_HITS)
        && (field.supports(Capability.SKIPS_BY_SCALED_VALUES)
            || (field.supports(Capability.MIN_MAX_SORT)
                && field.encoding().isNumber()
                && (key.nested() != null || key.mode().isArithmetic())));
  }

  /** The hits of the next segment that the engine gets to see. */
  public MatchSet seen(MatchSet hits) {
    int segment = hits.segment();
    FixedBitSet seen = new FixedBitSet(context.reader().segment(segment).docCount());
    Candidates candidates = new Candidates(hits);
    for (int doc = 0; doc < seen.length(); doc++) {
      context.budget().step();
      if ((hits.docs() == null || hits.docs().get(doc)) && candidates.has(doc)) {
        seen.set(doc);
        if (--uncounted == 0) {
          candidates.narrow();
        }
        if (offer(sort.row(segment, doc)) && worstFirst.size() == size) {
          candidates.narrow();
        }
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

  /**
   * The rank that the engine takes an indexed value for. It reads a scaled long as the bits of a
   * double.
   */
  private long rankOfPoint(long stored) {
    boolean converts =
        field.encoding().isFloatingPoint() && !field.supports(Capability.SKIPS_BY_SCALED_VALUES);
    long point = converts ? Encoding.encodeDouble(field.encoding().toDouble(stored)) : stored;
    return key.descending() ? ~point : point;
  }

  /** The documents of one segment that are still visited. */
  private final class Candidates {
    private final Column column;
    private final int withValue;
    private @Nullable PointLeaves leaves;
    private @Nullable FixedBitSet docs;
    private int tries;

    /** How many documents Lucene thinks are left. A sort by doubles is not told at first. */
    private long cost = Long.MAX_VALUE;

    Candidates(MatchSet hits) {
      column = context.reader().segment(hits.segment()).column(field.path());
      withValue = column.present().cardinality();
      if (key.sorting(context).kind() != Sorting.KeyKind.DOUBLES) {
        cost = hits.count();
        narrow();
      }
    }

    boolean has(int doc) {
      return docs == null || docs.get(doc);
    }

    void narrow() {
      boolean isFull = worstFirst.size() == size;
      if (uncounted > 0 || withValue == 0 || (!isFull && cursor == null)) {
        return;
      }
      long least = cursor == null ? Long.MIN_VALUE : cursor[0];
      long greatest = isFull ? sort.limitBefore(worstFirst.element()) : Long.MAX_VALUE;
      long missing = sort.rankOfMissing();
      if ((withValue < column.docCount() && missing >= least && missing <= greatest)
          || (++tries > FIRST_TRIES && tries % LATER_TRIES != LATER_TRIES - 1)) {
        return;
      }
      if (leaves == null) {
        leaves = new PointLeaves(column, FaultySortSkipping.this::rankOfPoint);
      }
      if (leaves.estimate(least, greatest) >= cost / NARROWING) {
        cost = Math.min(cost, withValue);
        return;
      }
      cost = leaves.visited(least, greatest);
      docs =
          column.matching(
              stored -> rankOfPoint(stored) >= least && rankOfPoint(stored) <= greatest);
    }
  }
}
