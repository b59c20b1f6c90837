package dev.shardlab.accuracy.trial;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.layout.Layout;
import dev.shardlab.search.TermsReduce;

/**
 * The cluster that trials imitate.
 *
 * @param shards of each index
 * @param segments of each shard: equal runs of its documents, in the order of their arrival
 * @param cores of each node
 */
public record Setup(
    Engine engine,
    int shards,
    Layout layout,
    int segments,
    int cores,
    TermsReduce reduce,
    long seed) {
  private static final int MOST = 1_024;

  /** Enough for every slice to get some, as in any shard that is still being written to. */
  private static final int SEGMENTS_WHEN_SLICED = 8;

  private static final int CORES_FOR_TWO_SLICES = 4;

  public Setup {
    requireInRange("shards", shards);
    requireInRange("segments", segments);
    requireInRange("cores", cores);
  }

  /** Segments change an answer only where a shard is searched in slices. */
  public static int defaultSegments(Engine engine, int cores) {
    return engine.has(TermsTraits.SLICED_SEARCH) && cores >= CORES_FOR_TWO_SLICES
        ? SEGMENTS_WHEN_SLICED
        : 1;
  }

  public Setup withShards(int other) {
    return new Setup(engine, other, layout, segments, cores, reduce, seed);
  }

  public Setup withLayout(Layout other) {
    return new Setup(engine, shards, other, segments, cores, reduce, seed);
  }

  public Setup withSegments(int other) {
    return new Setup(engine, shards, layout, other, cores, reduce, seed);
  }

  public Setup withReduce(TermsReduce other) {
    return new Setup(engine, shards, layout, segments, cores, other, seed);
  }

  static void requireInRange(String name, int value) {
    if (value < 1 || value > MOST) {
      throw EngineException.illegalArgument(
          "[" + name + "] must be from 1 to " + MOST + ", not " + value);
    }
  }
}
