package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Pipeline;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.metric.Deviations;
import dev.shardlab.aggregation.metric.Summary;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.format.ValueFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** A sibling pipeline: one result from a number in each bucket of an aggregation beside it. */
interface BucketMetricsPipeline extends Pipeline.Sibling {
  /**
   * The buckets that have a number, in order.
   *
   * @param exact whether they are the truth
   */
  record Series(List<String> labels, double[] values, boolean exact) {
    /** Plain sums, which is how the engines add up buckets. */
    Summary summary(ValueFormat format) {
      return new Summary(
          values.length,
          Arrays.stream(values).reduce(0, Double::sum),
          Arrays.stream(values).min().orElse(Double.POSITIVE_INFINITY),
          Arrays.stream(values).max().orElse(Double.NEGATIVE_INFINITY),
          Arrays.stream(values).reduce(0, (sum, value) -> sum + value * value),
          exact
              ? Arrays.stream(values).mapToObj(Deviations::of).reduce(Deviations::plus).orElse(null)
              : null,
          format);
    }
  }

  Input input();

  Result summarize(Series series);

  @Override
  default List<String> bucketsPaths() {
    return List.of(input().path().text());
  }

  @Override
  default void validate(String name, @Nullable Aggregation<?> parent, Aggregations level) {
    input().path().validate(level);
  }

  @Override
  default Result apply(Results beside, Reduction reduction) {
    BucketsPath path = input().path();
    int taken = 0;
    Result found = beside.get(path.steps().get(taken++));
    while (found instanceof Result.Single single
        && taken < path.steps().size()
        && reduction.engine().has(ScriptTraits.SIBLING_PATH_ENTERS_ONE_BUCKET)) {
      found = single.children().get(path.steps().get(taken++));
    }
    boolean picksOne = taken < path.steps().size() && path.steps().get(taken).startsWith("'");
    if (picksOne || !(found instanceof Result.Buckets list)) {
      throw EngineException.validation(
          "The first aggregation in buckets_path must be a multi-bucket aggregation, for buckets path: "
              + path.text());
    }
    BucketsPath inside = path.after(taken);
    List<String> labels = new ArrayList<>();
    DoubleStream.Builder values = DoubleStream.builder();
    for (Bucket bucket : list.buckets()) {
      Double value = inside.read(bucket, input().gaps());
      if (value != null && !value.isNaN()) {
        labels.add(bucket.label());
        values.add(value);
      }
    }
    return summarize(new Series(labels, values.build().toArray(), reduction.exact()));
  }
}
