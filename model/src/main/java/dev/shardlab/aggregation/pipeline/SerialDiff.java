package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.json.Options;

/** The change since {@code lag} buckets before. */
public record SerialDiff(Input input, int lag, boolean needsEveryBucket)
    implements HistogramPipeline {
  static SerialDiff parse(Options options, Definition definition) {
    int lag = EngineException.renamingPlain(Options.PARSING, () -> options.integer("lag", 1));
    if (lag <= 0) {
      throw options.invalid("lag", "a positive, non-zero integer");
    }
    return new SerialDiff(
        Input.parse(options, definition),
        lag,
        definition.engine().has(ScriptTraits.EVERY_SERIES_NEEDS_EMPTY_BUCKETS));
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    double[] values = input.numbers(parent);
    return PipelineResults.addToEach(
        name,
        parent,
        i ->
            i < lag || Double.isNaN(values[i] - values[i - lag])
                ? null
                : input.simple(values[i] - values[i - lag]));
  }
}
