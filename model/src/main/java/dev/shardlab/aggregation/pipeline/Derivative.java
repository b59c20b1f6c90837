package dev.shardlab.aggregation.pipeline;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.time.Durations;
import dev.shardlab.time.Interval;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The change since the bucket before.
 *
 * @param unitMillis the span that {@code normalized_value} is the change over, or 0 for none
 */
public record Derivative(Input input, long unitMillis) implements HistogramPipeline {
  private static final String NORMALIZED = "normalized_value";

  static Derivative parse(Options options, Definition definition) {
    String unit = options.string("unit");
    return new Derivative(Input.parse(options, definition), unit == null ? 0 : millisIn(unit));
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    List<Bucket> buckets = parent.buckets();
    return PipelineResults.addToEach(
        name, parent, i -> i == 0 ? null : between(buckets.get(i - 1), buckets.get(i)));
  }

  private @Nullable Result between(Bucket before, Bucket bucket) {
    Double from = input.read(before);
    Double to = input.read(bucket);
    if (from == null || to == null) {
      return null;
    }
    double change = to - from;
    double units = unitMillis == 0 ? 0 : (position(bucket) - position(before)) / unitMillis;
    double normalized = units > 0 ? change / units : change;
    ObjectNode body =
        PipelineResults.show(Json.object(), PipelineResults.VALUE, change, input.format());
    if (units > 0) {
      PipelineResults.show(body, NORMALIZED, normalized, input.format());
    }
    Map<String, Double> values = new LinkedHashMap<>(Map.of(PipelineResults.VALUE, change));
    values.put(NORMALIZED, normalized);
    return new Result.Metric("derivative", body, values);
  }

  private static double position(Bucket bucket) {
    return ((Number) bucket.key()).doubleValue();
  }

  /** Months, quarters and years have their mean length. */
  private static long millisIn(String unit) {
    Interval.Calendar calendar = Interval.Calendar.named(unit);
    if (calendar == null) {
      return Durations.parse(unit, "unit").toMillis();
    }
    return switch (calendar) {
      case MONTH -> ChronoUnit.MONTHS.getDuration().toMillis();
      case QUARTER -> IsoFields.QUARTER_YEARS.getDuration().toMillis();
      case YEAR -> ChronoUnit.YEARS.getDuration().toMillis();
      default -> calendar.shortestMillis();
    };
  }
}
