package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Options;

/** The sum of a number over this bucket and all before it. */
public record CumulativeSum(Input input) implements HistogramPipeline {
  static CumulativeSum parse(Options options, Definition definition) {
    return new CumulativeSum(Input.parse(options, definition, GapPolicy.INSERT_ZEROS));
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    double[] sums = input.numbers(parent);
    for (int i = 0; i < sums.length; i++) {
      sums[i] = (i == 0 ? 0 : sums[i - 1]) + (Double.isNaN(sums[i]) ? 0 : sums[i]);
    }
    return PipelineResults.addToEach(name, parent, i -> input.simple(sums[i]));
  }
}
