package dev.shardlab.aggregation.registry;

import dev.shardlab.aggregation.AggregationType;
import dev.shardlab.aggregation.bucket.BucketTypes;
import dev.shardlab.aggregation.hits.TopHits;
import dev.shardlab.aggregation.hits.TopMetrics;
import dev.shardlab.aggregation.join.JoinAggregation;
import dev.shardlab.aggregation.metric.MetricTypes;
import dev.shardlab.aggregation.pipeline.PipelineTypes;
import dev.shardlab.aggregation.scripted.ScriptedMetric;
import dev.shardlab.aggregation.terms.TermsTypes;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Every aggregation by name. Each family lists its own. */
public final class AggregationTypes {
  /** Real aggregations, which get a plainer refusal than a typo does. */
  private static final Pattern UNSUPPORTED =
      Pattern.compile(
          "bucket_correlation|bucket_count_ks_test|cartesian_bounds|cartesian_centroid"
              + "|categorize_text|change_point|frequent_item_sets|geo_line|geohex_grid"
              + "|inference|ip_prefix|t_test|time_series");

  /** A family's classes are loaded when a search first looks in it, so the commonest come first. */
  private static final List<Supplier<List<AggregationType>>> FAMILIES =
      List.of(
          () -> TermsTypes.ALL,
          () -> MetricTypes.ALL,
          () -> BucketTypes.ALL,
          () ->
              List.of(
                  new AggregationType("top_hits", TopHits.class, TopHits::parse),
                  AggregationType.of("top_metrics", TopMetrics.class, TopMetrics::parse)),
          () -> PipelineTypes.ALL,
          () ->
              List.of(
                  AggregationType.of(
                      ScriptedMetric.NAME, ScriptedMetric.class, ScriptedMetric::parse)),
          () ->
              List.of(
                  AggregationType.older("children", JoinAggregation.class, JoinAggregation::parse),
                  AggregationType.older("parent", JoinAggregation.class, JoinAggregation::parse)));

  private AggregationTypes() {}

  /** In order of name. */
  public static List<AggregationType> all() {
    return FAMILIES.stream()
        .flatMap(family -> family.get().stream())
        .sorted(Comparator.comparing(AggregationType::name))
        .toList();
  }

  static AggregationType named(String name) {
    for (Supplier<List<AggregationType>> family : FAMILIES) {
      for (AggregationType type : family.get()) {
        if (type.name().equals(name)) {
          return type;
        }
      }
    }
    List<String> known = all().stream().map(AggregationType::name).toList();
    throw UNSUPPORTED.matcher(name).matches()
        ? EngineException.unsupported("the [" + name + "] aggregation")
        : EngineException.parsing(
            "Unknown aggregation type [" + name + "]" + Options.suggestion(name, known));
  }
}
