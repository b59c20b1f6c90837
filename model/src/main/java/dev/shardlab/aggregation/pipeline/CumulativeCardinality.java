package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Options;
import dev.shardlab.sketch.Distinct;
import java.util.List;

/** The number of distinct values in this bucket and all before it. */
public record CumulativeCardinality(Input input) implements HistogramPipeline {
  static CumulativeCardinality parse(Options options, Definition definition) {
    PipelineChecks.requireElasticsearch(definition);
    return new CumulativeCardinality(Input.parse(options, definition, GapPolicy.SKIP));
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    long[] counts = new long[parent.buckets().size()];
    Distinct seen = null;
    for (int i = 0; i < counts.length; i++) {
      Result.Metric metric = input.path().sketched(parent.buckets().get(i), "cardinality");
      if (metric != null && metric.partial() instanceof Distinct here) {
        seen = seen == null ? here : Distinct.union(List.of(seen, here));
      }
      counts[i] = seen == null ? 0 : seen.count();
    }
    return PipelineResults.addToEach(name, parent, i -> result(counts[i]));
  }

  private Result result(long count) {
    Result.Metric simple = input.simple((double) count);
    return new Result.Metric(
        "simple_long_value", simple.body().put(PipelineResults.VALUE, count), simple.values());
  }
}
