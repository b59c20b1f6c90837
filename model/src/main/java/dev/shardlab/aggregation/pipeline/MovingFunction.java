package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Options;
import dev.shardlab.script.PipelineScript;
import dev.shardlab.script.Script;
import java.util.List;

/** {@code moving_fn}: a script over a sliding window. */
public record MovingFunction(Window window, Input input, Script script)
    implements HistogramPipeline {
  static MovingFunction parse(Options options, Definition definition) {
    return new MovingFunction(
        Window.parse(options),
        Input.parse(options, definition),
        Script.parse(options, "script", definition.context().scripts()));
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    PipelineScript function = new PipelineScript(script, List.of());
    return window.slideOverNumbers(
        name,
        parent,
        input,
        values -> {
          reduction.budget().step();
          return input.simple(function.ofWindow(values));
        });
  }
}
