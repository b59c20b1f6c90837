package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What most pipelines are given: where each bucket's number is, and how to show the outcome. */
public record Input(String type, BucketsPath path, GapPolicy gaps, ValueFormat format) {
  static Input parse(Options options, Definition definition) {
    return parse(options, definition, GapPolicy.parse(options, definition));
  }

  /** For a pipeline that has no {@code gap_policy}. */
  static Input parse(Options options, Definition definition, GapPolicy gaps) {
    options.required(BucketsPath.OPTION);
    List<String> paths = options.strings(BucketsPath.OPTION);
    if (paths.isEmpty()) {
      throw EngineException.validation(
          "buckets_path must contain a single entry for aggregation [" + definition.name() + "]");
    }
    return new Input(
        definition.type(),
        BucketsPath.of(paths.get(0), definition.engine()),
        gaps,
        PipelineResults.format(options));
  }

  @Nullable Double read(Bucket bucket) {
    return path.read(bucket, gaps);
  }

  /** Each bucket's number, with NaN where there is none. */
  double[] numbers(Result.Buckets parent) {
    return parent.buckets().stream()
        .mapToDouble(bucket -> Objects.requireNonNullElse(read(bucket), Double.NaN))
        .toArray();
  }

  Result.Metric simple(double value) {
    return PipelineResults.simple(value, format);
  }
}
