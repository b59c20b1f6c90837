package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.metric.ExtendedStats;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;

/** The {@code extended_stats} of a number over buckets. */
public record ExtendedStatsBucket(Input input, double sigma) implements OverBuckets {
  static ExtendedStatsBucket parse(Options options, Definition definition) {
    double sigma = options.number("sigma", 2);
    if (!(sigma >= 0)) {
      throw EngineException.illegalArgument("sigma must be a non-negative double");
    }
    return new ExtendedStatsBucket(Input.parse(options, definition), sigma);
  }

  @Override
  public Result summarize(Series series) {
    return ExtendedStats.result(input.type(), series.summary(input.format()), sigma);
  }
}
