package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Options;

/** The sum of a number over buckets. */
public record SumBucket(Input input) implements OverBuckets {
  static SumBucket parse(Options options, Definition definition) {
    return new SumBucket(Input.parse(options, definition));
  }

  @Override
  public Result summarize(Series series) {
    return input.simple(series.summary(input.format()).sum());
  }
}
