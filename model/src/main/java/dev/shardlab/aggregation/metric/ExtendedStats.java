package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Options;
import dev.shardlab.query.ShardContext;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** {@link Stats}, the variance, and the bounds {@code sigma} standard deviations from the mean. */
public record ExtendedStats(ValuesSource source, double sigma) implements SummaryMetric {
  static ExtendedStats parse(Options options, Definition definition) {
    MetricUtil.refuseNull(options, "sigma");
    double sigma = options.number("sigma", 2);
    MetricUtil.requireNotNegative(options, "sigma", sigma, definition);
    return new ExtendedStats(ValuesSource.parse(options, definition), sigma);
  }

  /** The answer for a summary, which may also be one of buckets. */
  public static Result.Metric result(String type, Summary summary, double sigma) {
    ObjectNode body = Stats.body(summary);
    Stats.showNumbers(body, summary, spreads());
    Stats.showNumbers(body.putObject("std_deviation_bounds"), summary, bounds(sigma));
    Stats.showStrings(body, summary, spreads(), "_as_string");
    if (Stats.hasStrings(summary)) {
      Stats.showStrings(
          body.putObject("std_deviation_bounds_as_string"), summary, bounds(sigma), "");
    }
    return Stats.result(type, body, summary, all(sigma));
  }

  @Override
  public Set<Part> parts() {
    return Set.of(Part.COUNT, Part.SUM, Part.EXTREMES, Part.SQUARES);
  }

  @Override
  public Collector<Summary> collector(ShardContext shard, int buckets) {
    return shard.exact()
        ? new SummaryCollector(EnumSet.allOf(Part.class), statistics(), bind(shard))
        : SummaryMetric.super.collector(shard, buckets);
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return all(sigma);
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    return result("extended_stats", summary.scaledUp(reduction.sampling()), sigma);
  }

  private static Map<String, ToDoubleFunction<Summary>> all(double sigma) {
    Map<String, ToDoubleFunction<Summary>> all = new LinkedHashMap<>(Stats.BASICS);
    all.putAll(spreads());
    bounds(sigma).forEach((name, bound) -> all.put("std_" + name, bound));
    return all;
  }

  private static Map<String, ToDoubleFunction<Summary>> spreads() {
    Map<String, ToDoubleFunction<Summary>> spreads = new LinkedHashMap<>();
    spreads.put("sum_of_squares", Summary::sumOfSquares);
    variances().forEach((kind, variance) -> spreads.put("variance" + kind, variance));
    variances()
        .forEach(
            (kind, variance) ->
                spreads.put(
                    "std_deviation" + kind, summary -> Math.sqrt(variance.applyAsDouble(summary))));
    return spreads;
  }

  private static Map<String, ToDoubleFunction<Summary>> bounds(double sigma) {
    Map<String, ToDoubleFunction<Summary>> bounds = new LinkedHashMap<>();
    variances()
        .forEach(
            (kind, variance) -> {
              bounds.put("upper" + kind, bound(variance, sigma));
              bounds.put("lower" + kind, bound(variance, -sigma));
            });
    return bounds;
  }

  private static ToDoubleFunction<Summary> bound(
      ToDoubleFunction<Summary> variance, double deviations) {
    return summary -> summary.avg() + Math.sqrt(variance.applyAsDouble(summary)) * deviations;
  }

  /** Each variance under the suffix of the names that depend on it. */
  private static Map<String, ToDoubleFunction<Summary>> variances() {
    Map<String, ToDoubleFunction<Summary>> variances = new LinkedHashMap<>();
    variances.put("", Summary::populationVariance);
    variances.put("_population", Summary::populationVariance);
    variances.put("_sampling", Summary::sampleVariance);
    return variances;
  }
}
