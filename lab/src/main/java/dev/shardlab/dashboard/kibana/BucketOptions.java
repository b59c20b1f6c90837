package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.text.JsonNumbers;
import java.util.List;
import java.util.stream.Stream;

/** The options that Kibana sends for each kind of bucket aggregation. */
record BucketOptions(PanelContext context, DataView view, ObjectNode query) {
  /** The default of {@code histogram:barTarget}. */
  private static final int TARGET_BARS = 50;

  private static final int DEFAULT_SIZE = 5;

  ObjectNode of(AggConfig config) {
    ExportValue params = config.params();
    return switch (config.type()) {
      case "terms" -> terms(config);
      case "multi_terms" -> {
        ObjectNode options = Json.object();
        params
            .at("fields")
            .list()
            .forEach(field -> options.withArrayProperty("terms").add(view.source(field.text())));
        yield withShardSize(params, options.put("size", params.at("size").number(DEFAULT_SIZE)));
      }
      case "significant_terms", "significant_text" ->
          withShardSize(
              params,
              withPatterns(
                  params,
                  params.copyTo(
                      view.source(config.field()),
                      "size",
                      "min_doc_count",
                      "filter_duplicate_text")));
      case "rare_terms" ->
          view.source(config.field()).put("max_doc_count", params.at("max_doc_count").number(1));
      case "date_histogram" -> dateHistogram(config);
      case "histogram" -> histogram(config);
      case "range" -> ranges(config, params.at("ranges")).put("keyed", true);
      case "date_range" ->
          ranges(config, params.at("ranges")).put("time_zone", context.range().zoneName());
      case "ip_range" ->
          ranges(config, params.at("ranges", params.at("ipRangeType").text("fromTo")));
      case "filters" -> filters(params);
      case "filter" ->
          params.at("dsl").json() instanceof ObjectNode ready
              ? ready
              : context.queryOf(view, params.at("filter"));
      case "geohash_grid" ->
          view.source(config.field()).put("precision", params.at("precision").number(2));
      case "geotile_grid" ->
          view.source(config.field()).put("precision", params.at("precision").number(0));
      case "sampler" -> params.copyTo(Json.object(), "shard_size");
      case "diversified_sampler" ->
          params.copyTo(view.source(config.field()), "shard_size", "max_docs_per_value");
      default ->
          throw new InputException("the aggregation [" + config.type() + "] is not supported");
    };
  }

  /** What a map that is zoomed out keeps. */
  static ObjectNode wholeWorld(String field) {
    ObjectNode options = Json.object().put("ignore_unmapped", true);
    ObjectNode box = options.putObject(field);
    box.putObject("top_left").put("lat", 90).put("lon", -180);
    box.putObject("bottom_right").put("lat", -90).put("lon", 180);
    return Dsl.of("geo_bounding_box", options);
  }

  private ObjectNode terms(AggConfig config) {
    ExportValue params = config.params();
    String type = params.at("dataType").text(view.typeOf(config.field()));
    ObjectNode options =
        view.source(config.field()).put("size", params.at("size").number(DEFAULT_SIZE));
    if (options.has("script")) {
      options.put("value_type", type.equals("number") ? "float" : type);
    }
    if (params.at("missingBucket").flag(false) && (type.equals("string") || type.isEmpty())) {
      options.put("missing", "__missing__");
    }
    context.putDefaultShardSize(withShardSize(params, options));
    return withPatterns(params, options);
  }

  private static ObjectNode withShardSize(ExportValue params, ObjectNode options) {
    return params.at("shardSize").exists()
        ? options.put("shard_size", params.at("shardSize").number(0))
        : options;
  }

  private static ObjectNode withPatterns(ExportValue params, ObjectNode options) {
    for (String key : List.of("include", "exclude")) {
      JsonNode saved = params.at(key).json();
      JsonNode value = saved.isObject() ? saved.path("pattern") : saved;
      if (value.isArray() && params.at(key + "IsRegex").flag(false)) {
        value = value.path(0);
      }
      if (!value.isEmpty() || !value.asText("").isEmpty()) {
        options.set(key, value);
      }
    }
    return options;
  }

  private ObjectNode dateHistogram(AggConfig config) {
    ExportValue params = config.params();
    TimeRange range = context.range();
    String written = params.at("interval").text("auto");
    TimeSpan interval =
        written.equals("auto")
            ? KibanaIntervals.near(range, TARGET_BARS)
            : KibanaIntervals.capped(
                TimeSpan.parse(
                    written.equals("custom") ? params.at("customInterval").text() : written),
                range,
                context.mostBars());
    ObjectNode options =
        view.source(config.field().isEmpty() ? context.timeField(view, "") : config.field());
    interval.putInto(options, true);
    params.copyTo(options.put("time_zone", range.zoneName()), "min_doc_count");
    if (params.at("extendToTimeRange").flag(false)) {
      options.set("extended_bounds", range.extendedBounds());
    }
    return options;
  }

  private ObjectNode histogram(AggConfig config) {
    ExportValue params = config.params();
    ObjectNode options = view.source(config.field());
    PanelContext.Aggregations ends = new PanelContext.Aggregations();
    Stream.of("min", "max").forEach(end -> ends.top.set(end, Dsl.of(end, options.deepCopy())));
    Viewer.Extent extent = context.viewer().extents().of(context.search(view, "", query, ends));
    double span = extent == null ? 0 : extent.max() - extent.min();
    double interval = params.at("interval").json().asDouble(0);
    if (interval > 0) {
      interval = span > 0 ? KibanaIntervals.capped(interval, span, context.mostBars()) : interval;
    } else if (span > 0) {
      double bars = params.at("maxBars").json().asDouble(0);
      interval =
          KibanaIntervals.ofNumbers(
              span, bars >= 1 ? Math.min(bars, context.mostBars()) : 2 * TARGET_BARS);
    } else {
      interval = 1;
      context
          .panel()
          .note(
              "The histogram's interval depends on values of "
                  + config.field()
                  + ". Without any, it is 1.");
    }
    options.set("interval", JsonNumbers.of(interval));
    boolean showsEmpty = params.at("min_doc_count").flag(false);
    if (showsEmpty && params.at("has_extended_bounds").flag(false)) {
      params.at("extended_bounds").copyTo(options.putObject("extended_bounds"), "min", "max");
    }
    return options.put("min_doc_count", showsEmpty ? 0 : 1);
  }

  private ObjectNode ranges(AggConfig config, ExportValue saved) {
    ObjectNode options = view.source(config.field());
    ArrayNode ranges = options.putArray("ranges");
    saved.list().forEach(range -> range.copyTo(ranges.addObject(), "from", "to", "mask"));
    return options;
  }

  private ObjectNode filters(ExportValue params) {
    ObjectNode filters = Json.object();
    for (ExportValue filter : params.at("filters").list()) {
      ExportValue query = filter.at("input", "query");
      String text =
          query.json().isObject()
              ? query.json().at("/query_string/query").asText(query.json().toString())
              : query.text("*");
      filters.set(filter.at("label").text(text), context.queryOf(view, filter.at("input")));
    }
    return Dsl.of("filters", filters);
  }
}
