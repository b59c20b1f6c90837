package dev.shardlab.aggregation;

import dev.shardlab.aggregation.bucket.BucketTypes;
import dev.shardlab.aggregation.hits.HitsTypes;
import dev.shardlab.aggregation.metric.MetricTypes;
import dev.shardlab.aggregation.pipeline.PipelineTypes;
import dev.shardlab.aggregation.terms.TermsTypes;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Every aggregation by name. Each family lists its own. */
public final class AggregationTypes {
  /** Real aggregations, which get a plainer refusal than a typo does. */
  private static final Set<String> UNSUPPORTED =
      Set.of(
          "bucket_correlation",
          "bucket_count_ks_test",
          "cartesian_bounds",
          "cartesian_centroid",
          "categorize_text",
          "change_point",
          "children",
          "cumulative_cardinality",
          "diversified_sampler",
          "frequent_item_sets",
          "geo_line",
          "geohex_grid",
          "inference",
          "ip_prefix",
          "normalize",
          "parent",
          "random_sampler",
          "rate",
          "sampler",
          "scripted_metric",
          "string_stats",
          "t_test",
          "time_series",
          "top_metrics");

  private static final Map<String, AggregationType> BY_NAME = new TreeMap<>();

  static {
    Stream.of(MetricTypes.ALL, TermsTypes.ALL, BucketTypes.ALL, HitsTypes.ALL, PipelineTypes.ALL)
        .flatMap(List::stream)
        .forEach(type -> BY_NAME.put(type.name(), type));
  }

  private AggregationTypes() {}

  public static Collection<AggregationType> all() {
    return Collections.unmodifiableCollection(BY_NAME.values());
  }

  static AggregationType named(String name) {
    AggregationType type = BY_NAME.get(name);
    if (type != null) {
      return type;
    }
    throw UNSUPPORTED.contains(name)
        ? EngineException.unsupported("the [" + name + "] aggregation")
        : EngineException.parsing(
            "Unknown aggregation type [" + name + "]" + Options.suggestion(name, BY_NAME.keySet()));
  }
}
