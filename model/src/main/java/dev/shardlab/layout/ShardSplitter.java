package dev.shardlab.layout;

import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.segment.Excerpts;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits one real shard's documents among the shards of a trial that runs elsewhere. Those are
 * asked for one by one, so it keeps the last assignment.
 */
public final class ShardSplitter {
  /** A generous guess at what splitting takes for each document. */
  public static final int BYTES_A_DOCUMENT = 16;

  private static final FieldDataCache.Key<ShardSplitter> KEY =
      new FieldDataCache.Key<>(
          splitter -> (long) BYTES_A_DOCUMENT * splitter.documents.segment().docCount());

  /**
   * What a real shard gives to an imagined one.
   *
   * @param turns see {@link ArrivalOrder#order(List)}; empty beside a part, as they are known by
   *     then
   */
  public record Excerpt(char[] turns, Segment segment) {}

  private final int shard;
  private final JoinedDocuments documents;
  private @Nullable ShardAssignment last;
  private int[][] positions = {};

  private ShardSplitter(Snapshot snapshot) {
    this.shard = snapshot.shard();
    this.documents = JoinedDocuments.of(List.of(snapshot));
  }

  public static ShardSplitter of(Snapshot snapshot) {
    return snapshot
        .cache()
        .entry(KEY, false)
        .get(
            KEY,
            SearchBudget.unlimited(),
            0,
            () -> IncrementalBuild.inOneStep(() -> new ShardSplitter(snapshot)));
  }

  public LayoutSummary summary(Layout layout, int shards) {
    return DocumentRoutes.of(documents, layout, shards).summary();
  }

  /**
   * @param part see {@link Excerpts#of}
   */
  public Excerpt excerpt(ShardAssignment assignment, int imaginedShard, @Nullable String part) {
    int[] positions = positions(assignment)[imaginedShard];
    return new Excerpt(
        part == null ? assignment.arrivals().turns(shard, positions) : new char[0],
        Excerpts.of(documents.segment(), documents.docs(positions), part));
  }

  private synchronized int[][] positions(ShardAssignment assignment) {
    if (!assignment.equals(last)) {
      last = null;
      positions = new int[0][];
      positions =
          assignment.positions(
              shard, DocumentRoutes.of(documents, assignment.layout(), assignment.shards()));
      last = assignment;
    }
    return positions;
  }
}
