package dev.shardlab.trial;

import dev.shardlab.aggregation.ShardAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.layout.Layout;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.segment.ShardAssembler;
import java.util.Collections;
import java.util.List;

/**
 * The cluster that trials imitate.
 *
 * @param shards for each index that is searched
 * @param segments of each shard: equal runs of its documents, in the order of their arrival
 * @param cores of each node
 */
public record ImaginedCluster(
    Engine engine,
    List<Integer> shards,
    Layout layout,
    int segments,
    int cores,
    TermsReduce reduce,
    long seed) {
  private static final int MOST = 1_024;

  /** Enough for every slice to get some, as in any shard that is still being written to. */
  private static final int SEGMENTS_WHEN_SLICED = 8;

  private static final int CORES_FOR_TWO_SLICES = 4;

  public ImaginedCluster {
    shards.forEach(count -> requireInRange("shards", count));
    requireInRange("segments", segments);
    requireInRange("cores", cores);
  }

  /** Segments change an answer only where a shard is searched in slices. */
  public static int defaultSegments(Engine engine, int cores) {
    return engine.has(TermsTraits.SLICED_SEARCH) && cores >= CORES_FOR_TWO_SLICES
        ? SEGMENTS_WHEN_SLICED
        : 1;
  }

  /** How many parts of a shard of this index are cut apart from each other. */
  public int slices(Mapping mapping) {
    SearchEnvironment environment =
        new SearchEnvironment(
            engine, 0, 0, cores, SearchBudget.unlimited(), CachedFilters.NONE, Shortcuts.AUTOMATIC);
    return ShardAggregator.sliceCount(
        new ShardContext(
            ShardAssembler.of("", 0, mapping, List.of()), environment, new MatchAll(), false),
        segments);
  }

  public int mostShards() {
    return Collections.max(shards);
  }

  public boolean hasOneShardCount() {
    return Collections.min(shards) == mostShards();
  }

  /** With so many in every index. */
  public ImaginedCluster withShards(int other) {
    return new ImaginedCluster(
        engine, Collections.nCopies(shards.size(), other), layout, segments, cores, reduce, seed);
  }

  public ImaginedCluster withLayout(Layout other) {
    return new ImaginedCluster(engine, shards, other, segments, cores, reduce, seed);
  }

  public ImaginedCluster withSegments(int other) {
    return new ImaginedCluster(engine, shards, layout, other, cores, reduce, seed);
  }

  public ImaginedCluster withReduce(TermsReduce other) {
    return new ImaginedCluster(engine, shards, layout, segments, cores, other, seed);
  }

  static void requireInRange(String name, int value) {
    if (value < 1 || value > MOST) {
      throw EngineException.illegalArgument(
          "[" + name + "] must be from 1 to " + MOST + ", not " + value);
    }
  }
}
