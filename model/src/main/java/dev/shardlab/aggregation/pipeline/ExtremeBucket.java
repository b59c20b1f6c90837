package dev.shardlab.aggregation.pipeline;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.metric.Summary;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.Map;
import java.util.stream.IntStream;

/** {@code min_bucket} and {@code max_bucket}: the extreme value, and every bucket that has it. */
public record ExtremeBucket(Input input, boolean greatest) implements OverBuckets {
  static ExtremeBucket parseMin(Options options, Definition definition) {
    return new ExtremeBucket(Input.parse(options, definition), false);
  }

  static ExtremeBucket parseMax(Options options, Definition definition) {
    return new ExtremeBucket(Input.parse(options, definition), true);
  }

  @Override
  public Result summarize(Series series) {
    Summary summary = series.summary(input.format());
    double extreme = greatest ? summary.max() : summary.min();
    ObjectNode body = Outcomes.show(Json.object(), Outcomes.VALUE, extreme, input.format());
    ArrayNode keys = body.putArray("keys");
    IntStream.range(0, series.values().length)
        .filter(i -> series.values()[i] == extreme)
        .forEach(i -> keys.add(series.labels().get(i)));
    return new Result.Metric("bucket_metric_value", body, Map.of(Outcomes.VALUE, extreme));
  }
}
