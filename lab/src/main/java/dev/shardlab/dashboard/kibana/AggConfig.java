package dev.shardlab.dashboard.kibana;

import dev.shardlab.dashboard.ExportValue;
import java.util.Set;
import java.util.regex.Pattern;

/** An aggregation in Kibana's own terms: one of a {@code visState}, or a column of Lens. */
record AggConfig(String id, String type, ExportValue params) {
  private static final Pattern BUCKET =
      Pattern.compile(
          "(multi_|rare_|significant_)?terms|significant_text|(date_)?histogram|(date_|ip_)?range|filters?|geo(hash|tile)_grid|(diversified_)?sampler");

  static AggConfig of(ExportValue saved, String defaultId) {
    return new AggConfig(
        saved.at("id").text(defaultId), saved.at("type").text("count"), saved.at("params"));
  }

  /** One that another holds under this key, with the id that Kibana gives it. */
  AggConfig inner(String key, String suffix) {
    return new AggConfig(
        id + "-" + suffix, params.at(key, "type").text("count"), params.at(key, "params"));
  }

  boolean isBucket() {
    return BUCKET.matcher(type).matches();
  }

  boolean isCount() {
    return type.equals("count");
  }

  boolean isParentPipeline() {
    return Set.of("derivative", "cumulative_sum", "moving_avg", "serial_diff").contains(type);
  }

  boolean isSiblingPipeline() {
    return type.endsWith("_bucket");
  }

  String field() {
    return params.at("field").text();
  }

  /** How an order or a pipeline beside it names its value. */
  String valuePath() {
    return switch (type) {
      case "count" -> "_count";
      case "median" -> id + ".50";
      case "single_percentile" -> id + "[" + params.at("percentile").text() + "]";
      case "single_percentile_rank" -> id + "[" + params.at("value").text() + "]";
      case "std_dev" -> id + ".std_deviation";
      case "top_metrics" -> id + "[" + field() + "]";
      case "filtered_metric" ->
          id
              + "-bucket"
              + (inner("customMetric", "metric").isCount()
                  ? ""
                  : ">" + inner("customMetric", "metric").valuePath());
      default -> id;
    };
  }
}
