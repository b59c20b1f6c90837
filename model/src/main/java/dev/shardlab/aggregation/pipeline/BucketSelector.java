package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Pipeline;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Options;
import dev.shardlab.script.PipelineScript;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the buckets that a script accepts. The script sees a gap as NaN. */
public record BucketSelector(PerBucketScript script) implements Pipeline.Parent {
  static BucketSelector parse(Options options, Definition definition) {
    if (!options.has("script")) {
      throw options.error(
          "Missing required field [script] for aggregation [" + definition.name() + "]");
    }
    return new BucketSelector(PerBucketScript.parse(options, definition));
  }

  @Override
  public List<String> bucketsPaths() {
    return script.pathTexts();
  }

  @Override
  public void validate(String name, @Nullable Aggregation<?> parent, Aggregations level) {
    PipelineChecks.requireParent("bucket_selector", name, parent);
    script.validate(level);
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    PipelineScript compiled = script.compile();
    List<Bucket> kept = new ArrayList<>();
    for (Bucket bucket : parent.buckets()) {
      reduction.budget().step();
      script.load(compiled, bucket);
      if (compiled.test()) {
        kept.add(bucket);
      }
    }
    return parent.withBuckets(kept);
  }
}
