package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Pipeline;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.script.PipelineScript;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A number that a script computes for each bucket. */
public record BucketScript(PerBucketScript script, ValueFormat format) implements Pipeline.Parent {
  static BucketScript parse(Options options, Definition definition) {
    return new BucketScript(
        PerBucketScript.parse(options, definition), PipelineResults.format(options));
  }

  @Override
  public List<String> bucketsPaths() {
    return script.pathTexts();
  }

  @Override
  public void validate(String name, @Nullable Aggregation<?> parent, Aggregations level) {
    PipelineChecks.requireParent("bucket_script", name, parent);
    script.validate(level);
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    PipelineScript compiled = script.compile();
    return PipelineResults.addToEach(
        name,
        parent,
        i -> {
          reduction.budget().step();
          boolean runs =
              script.load(compiled, parent.buckets().get(i))
                  || script.gaps() == GapPolicy.INSERT_ZEROS;
          Double value = runs ? compiled.number() : null;
          return value == null ? null : PipelineResults.simple(value, format);
        });
  }
}
