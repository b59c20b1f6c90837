package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.util.Map;
import java.util.function.Supplier;

/** The kind and the options that Kibana sends for each plain metric. */
final class MetricOptions {
  private MetricOptions() {}

  static Map.Entry<String, ObjectNode> of(AggConfig config, DataView view) {
    ExportValue params = config.params();
    Supplier<ObjectNode> source = () -> view.source(config.field());
    return switch (config.type()) {
      case "avg", "sum", "min", "max", "cardinality", "value_count", "geo_bounds", "geo_centroid" ->
          Map.entry(config.type(), source.get());
      case "std_dev" -> Map.entry("extended_stats", source.get());
      case "median" -> Map.entry("percentiles", source.get().set("percents", Json.array().add(50)));
      case "single_percentile" ->
          Map.entry(
              "percentiles",
              source.get().set("percents", Json.array().add(params.at("percentile").json())));
      case "single_percentile_rank" ->
          Map.entry(
              "percentile_ranks",
              source.get().set("values", Json.array().add(params.at("value").json())));
      case "percentiles" -> Map.entry("percentiles", params.copyTo(source.get(), "percents"));
      case "percentile_ranks" ->
          Map.entry("percentile_ranks", params.copyTo(source.get(), "values"));
      case "rate" -> Map.entry("rate", params.copyTo(Json.object(), "field", "unit"));
      case "top_metrics" -> {
        ObjectNode options =
            Dsl.of("metrics", source.get()).put("size", params.at("size").number(1));
        yield Map.entry(
            "top_metrics",
            options.set(
                "sort",
                Json.object().put(sortField(params, view), params.at("sortOrder").text("desc"))));
      }
      case "top_hits" -> Map.entry("top_hits", topHits(config, view));
      default ->
          throw new InputException("the aggregation [" + config.type() + "] is not supported");
    };
  }

  private static ObjectNode topHits(AggConfig config, DataView view) {
    ExportValue params = config.params();
    ObjectNode options =
        Json.object().put("size", params.at("size").number(1)).put("_source", false);
    ObjectNode source = view.source(config.field());
    if (source.has("script")) {
      options.set("script_fields", Dsl.of(config.field(), source));
    } else {
      options.putArray("fields").add(config.field());
    }
    options
        .putArray("sort")
        .addObject()
        .putObject(sortField(params, view))
        .put("order", params.at("sortOrder").text("desc"));
    return options;
  }

  private static String sortField(ExportValue params, DataView view) {
    return params
        .at("sortField")
        .text(view.timeField().isEmpty() ? DataView.USUAL_TIME_FIELD : view.timeField());
  }
}
