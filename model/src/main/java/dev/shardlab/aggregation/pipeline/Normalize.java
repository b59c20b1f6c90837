package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Pipeline;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.metric.Summary;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Each bucket's number, scaled by those of all the buckets. */
public record Normalize(Input input, String method) implements Pipeline.Parent {
  private static final List<String> METHODS =
      List.of("rescale_0_1", "rescale_0_100", "percent_of_sum", "mean", "z-score", "softmax");

  static Normalize parse(Options options, Definition definition) {
    PipelineChecks.requireElasticsearch(definition);
    String method = options.requiredString("method");
    if (!METHODS.contains(method)) {
      throw EngineException.validation(
          "invalid method [" + method + "], expected one of " + METHODS);
    }
    return new Normalize(Input.parse(options, definition, GapPolicy.SKIP), method);
  }

  @Override
  public List<String> bucketsPaths() {
    return List.of(input.path().text());
  }

  @Override
  public void validate(String name, @Nullable Aggregation<?> parent, Aggregations level) {
    PipelineChecks.requireParent(input.type(), name, parent);
    input.path().validate(level);
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    double[] values = input.numbers(parent);
    DoubleUnaryOperator scale =
        scale(
            Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray(),
            reduction.exact());
    return PipelineResults.addToEach(
        name, parent, i -> input.simple(scale.applyAsDouble(values[i])));
  }

  private DoubleUnaryOperator scale(double[] values, boolean exact) {
    Summary all =
        new BucketMetricsPipeline.Series(List.of(), values, exact).summary(input.format());
    double range = all.max() - all.min();
    double exponentials = Arrays.stream(values).map(Math::exp).sum();
    return switch (method) {
      case "rescale_0_1" -> value -> (value - all.min()) / range;
      case "rescale_0_100" -> value -> 100 * (value - all.min()) / range;
      case "percent_of_sum" -> value -> value / all.sum();
      case "mean" -> value -> (value - all.avg()) / range;
      case "z-score" -> value -> (value - all.avg()) / Math.sqrt(all.populationVariance());
      default -> value -> Math.exp(value) / exponentials;
    };
  }
}
