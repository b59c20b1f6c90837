package dev.shardlab.trial;

import dev.shardlab.aggregation.Slicing;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.layout.Layout;
import dev.shardlab.query.SliceSettings;
import dev.shardlab.search.TermsReduce;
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
  /** What a node is taken to have where nothing says otherwise: enough for every slice. */
  public static final int PRODUCTION_CORES = 8;

  /** Shards of an index, segments of a shard, or cores of a node. */
  public static final int MOST = 1_024;

  /** Enough for every slice to get some, as in any shard that is still being written to. */
  private static final int SEGMENTS_WHEN_SLICED = 8;

  public ImaginedCluster {
    shards.forEach(count -> requireInRange("shards", count));
    requireInRange("segments", segments);
    requireInRange("cores", cores);
  }

  /** Segments change an answer only where a shard is searched in slices. */
  public static int defaultSegments(Engine engine, int cores, long docsPerShard) {
    return new Slicing(engine, cores, SliceSettings.NONE).count(docsPerShard, SEGMENTS_WHEN_SLICED)
            > 1
        ? SEGMENTS_WHEN_SLICED
        : 1;
  }

  /** How many parts of a shard have their terms cut apart from each other. */
  public int slices(SliceSettings settings, long docsPerShard) {
    Slicing slicing = new Slicing(engine, cores, settings);
    return slicing.cutsTerms() ? slicing.count(docsPerShard, segments) : 1;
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
