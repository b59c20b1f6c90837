package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.PanelAggregation;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Nests a flat list of aggregations as Kibana does: each bucket inside the last, then the metrics.
 */
final class AggConfigs {
  private static final int MOST = 1_000;
  private static final int DEEPEST = 50;

  private final DataView view;
  private final List<AggConfig> configs;
  private final Function<AggConfig, AccuracyControl> controls;
  private final PanelContext.Aggregations built = new PanelContext.Aggregations();
  private final BucketOptions buckets;

  /**
   * @param query the search's, for a histogram that must first learn the extent of its field
   */
  AggConfigs(
      PanelContext context,
      DataView view,
      ObjectNode query,
      List<AggConfig> configs,
      Function<AggConfig, AccuracyControl> controls) {
    if (configs.size() > MOST || configs.stream().filter(AggConfig::isBucket).count() > DEEPEST) {
      throw new InputException(
          "a panel may have 1,000 aggregations, of which " + DEEPEST + " make buckets");
    }

    this.view = view;
    this.configs = configs;
    this.controls = controls;
    this.buckets = new BucketOptions(context, view, query);
  }

  /** The field of the first date histogram, or empty. */
  static String chartedTime(List<AggConfig> configs) {
    return configs.stream()
        .filter(config -> config.type().equals("date_histogram"))
        .map(AggConfig::field)
        .findFirst()
        .orElse("");
  }

  /**
   * @param metricsAtAllLevels as a pie has them
   */
  PanelContext.Aggregations build(boolean metricsAtAllLevels) {
    List<AggConfig> outer = configs.stream().filter(AggConfig::isBucket).toList();
    List<AggConfig> metrics = configs.stream().filter(config -> !config.isBucket()).toList();
    ObjectNode level = built.top;
    for (int i = 0; i < outer.size(); i++) {
      boolean isLast = i == outer.size() - 1;
      level =
          addBucket(
              outer.get(i),
              isLast && metrics.stream().anyMatch(AggConfig::isParentPipeline),
              level);
      for (AggConfig metric : metrics) {
        if (metricsAtAllLevels && !isLast && !metric.isParentPipeline()) {
          addMetric(metric, level);
        }
      }
    }
    for (AggConfig metric : metrics) {
      addMetric(metric, level);
    }
    built.countsHits = outer.isEmpty() && metrics.stream().anyMatch(AggConfig::isCount);
    dropEmptyLevels(built.top);
    return built;
  }

  static void dropEmptyLevels(JsonNode level) {
    for (JsonNode definition : level) {
      dropEmptyLevels(definition.path("aggs"));
      if (definition.path("aggs").isEmpty()) {
        ((ObjectNode) definition).remove("aggs");
      }
    }
  }

  /** Returns the level inside it. */
  private ObjectNode addBucket(AggConfig config, boolean feedsPipeline, ObjectNode level) {
    ObjectNode options = buckets.of(config);
    ObjectNode inside = Json.object();
    if (config.type().equals("terms") || config.type().equals("multi_terms")) {
      options
          .putObject("order")
          .put(orderPath(config, inside), config.params().at("order").text("desc"));
    }
    if (feedsPipeline && config.type().endsWith("histogram")) {
      options.put("min_doc_count", 0);
    }
    if (config.type().endsWith("_grid") && config.params().at("useGeocentroid").flag(true)) {
      long nextId =
          configs.stream().mapToLong(each -> TextNode.valueOf(each.id()).asLong()).max().orElse(0)
              + 1;
      inside.set(Long.toString(nextId), Dsl.of("geo_centroid", view.source(config.field())));
    }
    ObjectNode owner = level;
    if (config.type().equals("geohash_grid")
        && config.params().at("isFilteredByCollar").flag(true)) {
      ObjectNode collar = level.putObject("filter_agg");
      owner =
          collar
              .<ObjectNode>set("filter", BucketOptions.wholeWorld(config.field()))
              .putObject("aggs");
    }
    add(config, config.type(), options, owner).set("aggs", inside);
    return inside;
  }

  /** Adds the metric that a list is ordered by, if it is one. */
  private String orderPath(AggConfig terms, ObjectNode inside) {
    String orderBy = terms.params().at("orderBy").text();
    if (orderBy.equals("_key") || orderBy.equals("_term")) {
      return "_key";
    }
    // One value of a percentile is named like "1.95".
    String[] idAndKey = orderBy.split("\\.", 2);
    AggConfig metric =
        orderBy.equals("custom") || (orderBy.isEmpty() && terms.params().at("orderAgg").exists())
            ? terms.inner("orderAgg", "orderAgg")
            : metric(idAndKey[0]);
    if (metric == null
        || metric.isParentPipeline()
        || metric.isSiblingPipeline()
        || metric.isBucket()) {
      return "_count";
    }
    addMetric(metric, inside);
    return idAndKey.length > 1 ? metric.id() + "[" + idAndKey[1] + "]" : metric.valuePath();
  }

  private void addMetric(AggConfig config, ObjectNode level) {
    if (config.isCount()) {
      return;
    }
    if (config.isParentPipeline()) {
      addParentPipeline(config, level);
    } else if (config.isSiblingPipeline() || config.type().equals("filtered_metric")) {
      AggConfig bucket = config.inner("customBucket", "bucket");
      if (!config.isSiblingPipeline() && !bucket.type().equals("filter")) {
        throw new InputException("a filtered metric has no filter");
      }
      AggConfig metric = config.inner("customMetric", "metric");
      addMetric(metric, addBucket(bucket, metric.isParentPipeline(), level));
      if (config.isSiblingPipeline()) {
        add(
            config,
            config.type(),
            Json.object().put("buckets_path", bucket.id() + ">" + metric.valuePath()),
            level);
      }
    } else {
      Map.Entry<String, ObjectNode> metric = MetricOptions.of(config, view);
      add(config, metric.getKey(), metric.getValue(), level);
    }
  }

  private void addParentPipeline(AggConfig config, ObjectNode level) {
    AggConfig input = metric(config.params().at("metricAgg").text());
    if (input == null) {
      input = config.inner("customMetric", "metric");
      addMetric(input, level);
    }
    ObjectNode options = Json.object().put("buckets_path", input.valuePath());
    if (config.type().equals("moving_avg")) {
      options
          .put("window", config.params().at("window").number(5))
          .put(
              "script", config.params().at("script").text("MovingFunctions.unweightedAvg(values)"));
    }
    add(config, config.type().equals("moving_avg") ? "moving_fn" : config.type(), options, level);
  }

  private ObjectNode add(AggConfig config, String kind, ObjectNode options, ObjectNode level) {
    // Kibana ignores a JSON input that does not parse, and so does this.
    Dsl.merge(config.params().at("json").tree(), options);
    built.presented.put(
        config.id(),
        new PanelAggregation(
            config.params().at("customLabel").text(),
            controls.apply(config),
            Map.of(),
            config.params().at("otherBucket").flag(false)));
    return level.putObject(config.id()).set(kind, options);
  }

  private @Nullable AggConfig metric(String id) {
    return configs.stream().filter(config -> config.id().equals(id)).findFirst().orElse(null);
  }
}
