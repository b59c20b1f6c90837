package dev.shardlab.aggregation;

import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a request's aggregations over the documents that matched on one shard. */
public final class ShardAggregator {

  private ShardAggregator() {}

  /**
   * Collects, and cuts as the shard would.
   *
   * @param matches each segment's live, matching root documents
   */
  public static Partials run(
      Aggregations aggregations, ShardContext shard, List<MatchSet> matches) {
    if (aggregations.aggregations().isEmpty()) {
      return Partials.NONE;
    }

    if (!aggregations.ignoreQuery()) {
      long count = 0;
      for (MatchSet some : matches) {
        count += some.count();
      }
      shard.setMatchCount(count);
    }
    Slicing slicing = Slicing.of(shard);
    List<Segment> segments = shard.reader().snapshot().segments();
    int[] docCounts = new int[segments.size()];
    Arrays.setAll(docCounts, segment -> segments.get(segment).docCount());
    List<List<Integer>> slices = slicing.group(docCounts);
    if ((slices.size() == 1 && !slicing.cutsTerms())
        || !shard.allowsSlices()
        || !aggregations.allowSlices(shard)) {
      shard.forbidSlices();
      return collect(aggregations, shard, matches);
    }
    return aggregations.reduce(
        slices.stream()
            .map(
                slice ->
                    collect(
                        aggregations,
                        shard,
                        matches.stream().filter(some -> slice.contains(some.segment())).toList()))
            .toList(),
        new Reduction(
            shard.engine(),
            slicing.cutsTerms() ? Reduction.Phase.SLICES : Reduction.Phase.BATCH,
            false,
            shard.seed(),
            Integer.MAX_VALUE,
            shard.budget()));
  }

  /** Whether this search cuts its lists in each slice, and again in their merge. */
  public static boolean cutsSlices(ShardContext shard) {
    return shard.allowsSlices() && Slicing.of(shard).cutsTerms();
  }

  private static Partials collect(
      Aggregations aggregations, ShardContext shard, List<MatchSet> slice) {
    List<Collector<?>> all = new ArrayList<>();
    List<Collector<?>> queried = new ArrayList<>();
    List<Collector<?>> global = new ArrayList<>();
    for (Aggregations.Named<Aggregation<?>> named : aggregations.aggregations()) {
      Collector<?> collector = aggregations.collector(all.size(), shard, 1);
      all.add(collector);
      (named.step().ignoresQuery() ? global : queried).add(collector);
    }
    SegmentScanner scanner = new SegmentScanner(shard);
    for (MatchSet matches : slice) {
      int segment = matches.segment();
      scanner.collect(queried, matches);
      if (!global.isEmpty()) {
        scanner.collect(
            global,
            MatchSet.of(shard.reader().snapshot(), segment, shard.queries().visible(segment)));
      }
    }
    List<Object> partials = new ArrayList<>(all.size());
    all.forEach(collector -> partials.add(collector.partials(new int[] {0}).get(0)));
    return new Partials(partials, aggregations.withEmptyMeta(shard));
  }
}
