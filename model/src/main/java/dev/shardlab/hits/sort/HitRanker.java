package dev.shardlab.hits.sort;

import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.query.DocBlocks;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Finds a shard's top hits, and skips the matches that cannot compete. */
public final class HitRanker {
  private static final int BLOCK_SIZE = DocBlocks.SIZE;

  private final ShardContext context;
  private final ShardSort sort;
  private final int size;
  private final long @Nullable [] after;
  private final @Nullable IntBinaryOperator groups;
  private final TopDocsByBucket ranker;
  private final DocBlocks blocks = new DocBlocks();

  private @Nullable LeadingGroups leading;
  private int offeredSinceLimit;

  /** No document with a greater first rank can be a top hit. */
  private long limit = Long.MAX_VALUE;

  /**
   * @param after the row that the hits must follow, if any
   * @param groups for {@code collapse}, gives a segment's document its group, numbered from 0
   */
  public HitRanker(
      ShardContext context,
      ShardSort sort,
      int size,
      long @Nullable [] after,
      @Nullable IntBinaryOperator groups) {
    this.context = context;
    this.sort = sort;
    this.size = size;
    this.after = after;
    this.groups = groups;
    this.ranker = new TopDocsByBucket(sort, groups == null ? size : 1, after);
  }

  /**
   * Offers a segment's matches.
   *
   * @param backwards whether the segments come last first. A tie then goes to the hit that was seen
   *     first.
   */
  public void collect(MatchSet hits, boolean backwards) {
    int segment = hits.segment();
    int count = hits.count();
    int docCount = context.reader().segment(segment).docCount();
    if (backwards && groups != null && leading == null) {
      leading = new LeadingGroups(sort, size, after);
    }
    if (groups == null && sort.followsDocOrder(segment)) {
      FixedBitSet matches = hits.docs();
      int first = firstAfterCursor(segment, matches, docCount);
      context
          .effort()
          .add(Effort.Unit.RANKED, offer(segment, blocks.over(matches, first, docCount), size));
      return;
    }
    // The modelled cost is the imitated engine's, so it leaves the shortcuts below out.
    context.effort().add(Effort.Unit.RANKED, count);
    long[] leastRanks =
        context.shortcuts().allows(Shortcut.BLOCK_SORT, count > DocBlocks.SIZE)
            ? sort.leastFirstRanks(segment, BLOCK_SIZE)
            : null;
    int[] listed = leastRanks == null && count <= BLOCK_SIZE ? hits.list() : null;
    if (listed != null) {
      offer(segment, listed, count);
      return;
    }
    FixedBitSet matches = hits.docs();
    if (leastRanks == null) {
      offer(segment, blocks.over(matches, 0, docCount), count);
      return;
    }
    if (backwards) {
      for (int block = 0; block < leastRanks.length; block++) {
        if (leastRanks[block] <= limit) {
          offerBlock(segment, matches, block, docCount);
        }
      }
      return;
    }
    // Best block first. In document order, a sort by newest first would replace a hit at every
    // step.
    ranker.expectDocsInOrder(false);
    BlockQueue queue = new BlockQueue(leastRanks);
    for (int block; (block = queue.nextWithin(limit)) >= 0; ) {
      if (groups == null && ranker.isFullBefore(leastRanks[block], segment, block * BLOCK_SIZE)) {
        break; // What is left can at best tie, and comes later.
      }
      offerBlock(segment, matches, block, docCount);
    }
    ranker.expectDocsInOrder(true);
  }

  public List<RankedDoc> ranked() {
    return ranker.rankedAcrossBuckets(size);
  }

  private void offerBlock(int segment, @Nullable FixedBitSet matches, int block, int docCount) {
    int first = block * BLOCK_SIZE;
    offer(segment, blocks.over(matches, first, Math.min(docCount, first + BLOCK_SIZE)), BLOCK_SIZE);
  }

  /** Offers documents until there have been {@code enough}, and says how many. */
  private int offer(int segment, DocBlocks docs, int enough) {
    int offered = 0;
    for (int count; offered < enough && (count = Math.min(docs.next(), enough - offered)) > 0; ) {
      offer(segment, docs.docs(), count);
      offered += count;
    }
    return offered;
  }

  private void offer(int segment, int[] docs, int count) {
    context.budget().check();
    if (groups == null) {
      ranker.collect(segment, docs, count, 0);
      limit = ranker.limitAcrossBuckets(1);
    } else {
      offerToGroups(groups, segment, docs, count);
    }
  }

  /** Only the documents within the limit have their group looked up. */
  private void offerToGroups(IntBinaryOperator groupOf, int segment, int[] docs, int count) {
    long[] ranks = ranker.firstRanks(segment, docs, count);
    for (int i = TopDocsByBucket.nextWithin(limit, ranks, 0, count);
        i < count;
        i = TopDocsByBucket.nextWithin(limit, ranks, i + 1, count)) {
      int group = groupOf.applyAsInt(segment, docs[i]);
      if (leading == null || leading.admit(segment, docs[i], group)) {
        ranker.collectOne(segment, docs[i], ranks[i], group);
        offeredSinceLimit++;
      }
    }
    // Finding the limit costs a pass over the groups.
    if (offeredSinceLimit > ranker.buckets() / 2) {
      limit = ranker.limitAcrossBuckets(size);
      offeredSinceLimit = 0;
    }
  }

  /** A binary search, so that the pages of a scroll do not each rescan all those before. */
  private int firstAfterCursor(int segment, @Nullable FixedBitSet matches, int docCount) {
    int low = 0;
    int high = docCount;
    while (after != null && low < high) {
      int middle = (low + high) >>> 1;
      int doc = matches == null ? middle : matches.nextSetBit(middle);
      if (doc < docCount && sort.compare(sort.row(segment, doc), after) <= 0) {
        low = doc + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
