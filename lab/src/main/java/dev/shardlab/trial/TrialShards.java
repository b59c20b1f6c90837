package dev.shardlab.trial;

import dev.shardlab.segment.Snapshot;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The shards of one trial.
 *
 * @param shards makes a shard, whose columns are gathered when they are read; so a search that
 *     takes them in turn holds only one in memory
 * @param seed for the chance in sketches
 * @param fits whether the heap has room for all the shards at once
 */
public record TrialShards(int shardCount, IntFunction<Snapshot> shards, long seed, boolean fits) {

  public Snapshot shard(int number) {
    return shards.apply(number);
  }

  /** The same shards, which keep their columns for further searches if there is room. */
  public TrialShards held() {
    return fits
        ? new TrialShards(
            shardCount, IntStream.range(0, shardCount).mapToObj(shards).toList()::get, seed, true)
        : this;
  }

  /** One of the shards by itself. */
  public TrialShards only(int number) {
    Snapshot shard = shard(number);
    return new TrialShards(1, first -> shard, seed, true);
  }
}
