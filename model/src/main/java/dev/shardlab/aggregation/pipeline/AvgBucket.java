package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Options;

/** The mean of a number over buckets. */
public record AvgBucket(Input input) implements OverBuckets {
  static AvgBucket parse(Options options, Definition definition) {
    return new AvgBucket(Input.parse(options, definition));
  }

  @Override
  public Result summarize(Series series) {
    return input.simple(series.summary(input.format()).avg());
  }
}
