package dev.shardlab.aggregation;

import dev.shardlab.engine.TermsTraits;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ShardContext;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Runs a request's aggregations over the documents that matched on one shard. */
public final class ShardAggregator {
  private static final int MAX_SLICES = 4;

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

    if (aggregations.aggregations().stream().noneMatch(named -> named.step().ignoresQuery())) {
      shard.setMatchCount(matches.stream().mapToLong(MatchSet::count).sum());
    }
    if (!aggregations.allowSlices()) {
      shard.forbidSlices();
    }
    if (!isSliced(shard)) {
      return collect(aggregations, shard, matches);
    }
    return aggregations.reduce(
        slices(shard, matches).stream().map(slice -> collect(aggregations, shard, slice)).toList(),
        new Reduction(
            shard.engine(),
            Reduction.Phase.SLICES,
            false,
            shard.seed(),
            Integer.MAX_VALUE,
            shard.budget()));
  }

  /** Whether the shard is searched in slices, which the index's settings can turn on or off. */
  public static boolean isSliced(ShardContext shard) {
    Settings settings = shard.reader().settings();
    if (shard.exact() || !shard.allowsSlices()) {
      return false;
    }
    if (settings.has(Setting.CONCURRENT_SEARCH_MODE)) {
      return !settings.string(Setting.CONCURRENT_SEARCH_MODE).equals("none");
    }
    return settings.has(Setting.CONCURRENT_SEARCH)
        ? settings.flag(Setting.CONCURRENT_SEARCH)
        : shard.engine().has(TermsTraits.SLICED_SEARCH);
  }

  /** How many parts of a shard with so many segments are collected and cut apart. */
  public static int sliceCount(ShardContext shard, int segments) {
    int asked = shard.reader().settings().integer(Setting.MAX_SLICE_COUNT);
    int wanted = asked > 0 ? asked : Math.min(shard.cores() / 2, MAX_SLICES);
    return isSliced(shard) ? Math.max(1, Math.min(segments, wanted)) : 1;
  }

  /**
   * The groups of segments that are collected apart: the largest segment first, each to the
   * smallest group.
   */
  private static List<List<MatchSet>> slices(ShardContext shard, List<MatchSet> all) {
    ToLongFunction<MatchSet> size = some -> shard.reader().segment(some.segment()).docCount();
    List<List<MatchSet>> slices =
        Stream.<List<MatchSet>>generate(ArrayList::new)
            .limit(sliceCount(shard, all.size()))
            .toList();
    Comparator<List<MatchSet>> bySize =
        Comparator.comparingLong(slice -> slice.stream().mapToLong(size).sum());
    all.stream()
        .sorted(Comparator.comparingLong(size).reversed())
        .forEachOrdered(segment -> Collections.min(slices, bySize).add(segment));
    slices.forEach(slice -> slice.sort(Comparator.comparingInt(MatchSet::segment)));
    return slices;
  }

  private static Partials collect(
      Aggregations aggregations, ShardContext shard, List<MatchSet> slice) {
    List<Collector<?>> all = new ArrayList<>();
    List<Collector<?>> queried = new ArrayList<>();
    List<Collector<?>> global = new ArrayList<>();
    for (Aggregations.Named<Aggregation<?>> named : aggregations.aggregations()) {
      shard.budget().check();
      Collector<?> collector = named.step().collector(shard, 1);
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
    return new Partials(partials);
  }
}
