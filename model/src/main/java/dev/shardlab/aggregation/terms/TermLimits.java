package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.Sampling;
import dev.shardlab.aggregation.ShardAggregator;
import dev.shardlab.json.Options;
import dev.shardlab.query.ShardContext;
import java.util.function.LongUnaryOperator;

/** How many terms are kept, and with how many documents at least, in the end and on a shard. */
public record TermLimits(int size, int shardSize, long minDocCount, long shardMinDocCount) {
  private static final int DEFAULT_SIZE = 10;

  /** The limits of one phase. */
  record Keep(int size, long minDocCount) {
    static final Keep ALL = new Keep(Integer.MAX_VALUE, 0);
  }

  /** The engines' guess at how many terms a shard must send for {@code size} to come out right. */
  public static long suggestedShardSize(long size) {
    return (long) (size * 1.5 + 10);
  }

  static TermLimits parse(
      Options options,
      Definition definition,
      long defaultMinDocCount,
      LongUnaryOperator defaultShardSize) {
    int size = options.integer("size", DEFAULT_SIZE);
    int shardSize =
        options.integer(
            "shard_size", (int) Math.min(Integer.MAX_VALUE, defaultShardSize.applyAsLong(size)));
    long minDocCount = options.wholeNumber("min_doc_count", defaultMinDocCount);
    long shardMinDocCount = options.wholeNumber("shard_min_doc_count", 0);
    requireAtLeast(options, "size", size, 1);
    requireAtLeast(options, "shard_size", shardSize, 1);
    requireAtLeast(options, "min_doc_count", minDocCount, 0);
    requireAtLeast(options, "shard_min_doc_count", shardMinDocCount, 0);
    if (minDocCount != defaultMinDocCount) {
      definition.refuseMinDocCountIfSampled(minDocCount);
    }
    Sampling sampling = new Sampling(definition.samplingProbability());
    return new TermLimits(
        size,
        shardSize,
        minDocCount > 1 ? sampling.scaleDown(minDocCount) : minDocCount,
        sampling.scaleDown(shardMinDocCount));
  }

  /**
   * With the shard's limits no stricter than the final ones. The engines do this for terms, but not
   * for significant terms.
   */
  TermLimits reconciled() {
    return new TermLimits(
        size, Math.max(size, shardSize), minDocCount, Math.min(minDocCount, shardMinDocCount));
  }

  /** Slices leave {@code shard_min_doc_count} to their merge. */
  Keep onShard(ShardContext shard) {
    if (shard.exact()) {
      return Keep.ALL;
    }
    return new Keep(shardSize, ShardAggregator.cutsSlices(shard) ? 0 : shardMinDocCount);
  }

  Keep in(Reduction reduction) {
    return switch (reduction.phase()) {
      case SLICES -> new Keep(shardSize, shardMinDocCount);
      case BATCH -> Keep.ALL;
      case FINAL -> new Keep(size, minDocCount);
    };
  }

  private static void requireAtLeast(Options options, String name, long value, long least) {
    if (value < least) {
      throw options.invalid(name, "at least " + least);
    }
  }
}
