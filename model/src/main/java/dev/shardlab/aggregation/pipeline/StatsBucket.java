package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.metric.Stats;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Options;

/** The {@code stats} of a number over buckets. */
public record StatsBucket(Input input) implements OverBuckets {
  static StatsBucket parse(Options options, Definition definition) {
    return new StatsBucket(Input.parse(options, definition));
  }

  @Override
  public Result summarize(Series series) {
    return Stats.result(input.type(), series.summary(input.format()));
  }
}
