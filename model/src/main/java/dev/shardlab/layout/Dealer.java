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
 * Deals one real shard's documents to the shards of a trial that runs elsewhere. Those are asked
 * for one by one, so it keeps the last deal.
 */
public final class Dealer {
  /** A generous guess at what dealing takes for each document. */
  public static final int BYTES_A_DOCUMENT = 16;

  private static final FieldDataCache.Key<Dealer> KEY =
      new FieldDataCache.Key<>(
          dealer -> (long) BYTES_A_DOCUMENT * dealer.pack.segment().docCount());

  /**
   * What a real shard gives to an imagined one.
   *
   * @param turns see {@link Arrivals#order(List)}; empty beside a part, as they are known by then
   */
  public record Excerpt(char[] turns, Segment segment) {}

  private final int shard;
  private final Pack pack;
  private @Nullable Deal last;
  private int[][] hands = {};

  private Dealer(Snapshot snapshot) {
    this.shard = snapshot.shard();
    this.pack = Pack.of(List.of(snapshot));
  }

  public static Dealer of(Snapshot snapshot) {
    return snapshot
        .cache()
        .entry(KEY, false)
        .get(
            KEY,
            SearchBudget.unlimited(),
            0,
            () -> IncrementalBuild.inOneStep(() -> new Dealer(snapshot)));
  }

  public Survey survey(Layout layout, int shards) {
    return Seating.of(pack, layout, shards).survey();
  }

  /**
   * @param part see {@link Excerpts#of}
   */
  public Excerpt excerpt(Deal deal, int imaginedShard, @Nullable String part) {
    int[] positions = hands(deal)[imaginedShard];
    return new Excerpt(
        part == null ? deal.arrivals().turns(shard, positions) : new char[0],
        Excerpts.of(pack.segment(), pack.docs(positions), part));
  }

  private synchronized int[][] hands(Deal deal) {
    if (!deal.equals(last)) {
      last = null;
      hands = new int[0][];
      hands = deal.hands(shard, Seating.of(pack, deal.layout(), deal.shards()));
      last = deal;
    }
    return hands;
  }
}
