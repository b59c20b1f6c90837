package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.PanelAggregation;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.dashboard.formula.Formula;
import dev.shardlab.dashboard.formula.FormulaFunctions;
import dev.shardlab.dashboard.formula.FormulaParser;
import dev.shardlab.dashboard.formula.FormulaSyntax;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.text.JsonNumbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The metrics of one TSVB series. Each may read those before it. */
record TsvbMetrics(
    PanelContext context,
    DataView view,
    ExportValue series,
    TimeSpan interval,
    PanelContext.Aggregations built) {
  private static final Set<String> PLAIN =
      Set.of("avg", "min", "max", "sum", "cardinality", "value_count");
  private static final Set<String> STATISTICS =
      Set.of("std_deviation", "variance", "sum_of_squares");

  /**
   * @param inside the level inside the date histogram
   * @param beside the level that the date histogram is on
   */
  void addAll(ObjectNode inside, ObjectNode beside) {
    List<ExportValue> metrics = series.at("metrics").list();
    for (int i = 0; i < metrics.size(); i++) {
      ExportValue metric = metrics.get(i);
      String id = idOf(metric);
      String type = metric.at("type").text();
      String label = i == metrics.size() - 1 ? series.at("label").text() : "";
      label(id, label.isEmpty() && type.equals("count") ? "Count" : label);
      if (type.endsWith("_bucket")) {
        beside.set(
            id,
            Dsl.of(
                "extended_stats_bucket",
                Json.object()
                    .put(
                        "buckets_path", Tsvb.TIME_SERIES + ">" + path(metric.at("field").text()))));
      } else if (type.equals("math")) {
        addMath(metric, label.isEmpty() ? "Math" : label);
      } else if (!type.equals("series_agg")) {
        inside.set(id, definition(metric, inside));
      }
    }
  }

  /** Adds the metric that the series' terms are ordered by, and returns its path. */
  String addOrder(String orderBy, ObjectNode insideTerms) {
    ExportValue metric = metric(orderBy);
    String type = metric == null ? "" : metric.at("type").text();
    if (metric == null || !(PLAIN.contains(type) || STATISTICS.contains(type))) {
      return orderBy.equals("_key") || orderBy.equals("_term") ? "_key" : "_count";
    }
    insideTerms.set(orderBy + "-SORT", definition(metric, insideTerms));
    label(orderBy + "-SORT", "");
    return orderBy + "-SORT" + (PLAIN.contains(type) ? "" : "[" + type + "]");
  }

  /**
   * @param level takes the aggregations that it needs beside it
   */
  private ObjectNode definition(ExportValue metric, ObjectNode level) {
    String type = metric.at("type").text();
    String field = metric.at("field").text();
    if (PLAIN.contains(type) || STATISTICS.contains(type)) {
      return Dsl.of(PLAIN.contains(type) ? type : "extended_stats", view.source(field));
    }
    return switch (type) {
      case "count" -> script("count * 1", "expression", Map.of("count", "_count"));
      case "static" ->
          script(
              Double.toString(metric.at("value").json().asDouble()),
              "painless",
              Map.of("count", "_count"));
      case "percentile" ->
          Dsl.of("percentiles", view.source(field).set("percents", percents(metric)));
      case "percentile_rank" ->
          Dsl.of(
              "percentile_ranks",
              view.source(field).set("values", numbers(metric.at("values").list().stream())));
      case "top_hit" -> topHit(metric);
      case "filter_ratio" -> filterRatio(metric, level);
      case "cumulative_sum" -> Dsl.of(type, Json.object().put("buckets_path", path(field)));
      case "serial_diff" ->
          Dsl.of(type, pipeline(path(field)).put("lag", metric.at("lag").number(1)));
      case "derivative" -> derivative(path(field), metric);
      case "moving_average" ->
          Dsl.of(
              "moving_fn",
              Json.object()
                  .put("buckets_path", path(field))
                  .put("window", metric.at("window").number(5))
                  .put("script", movingFunction(metric)));
      case "positive_only" -> positive(path(field));
      case "positive_rate" -> {
        String id = idOf(metric);
        level.set(id + "-positive-rate-max", Dsl.of("max", view.source(field)));
        level.set(id + "-positive-rate-derivative", derivative(id + "-positive-rate-max", metric));
        yield positive(id + "-positive-rate-derivative[normalized_value]");
      }
      case "calculation" -> {
        Map<String, String> variables = new LinkedHashMap<>();
        metric
            .at("variables")
            .list()
            .forEach(
                variable ->
                    variables.put(variable.at("name").text(), path(variable.at("field").text())));
        ObjectNode calculation = script(metric.at("script").text(), "painless", variables);
        calculation.withObject("/bucket_script/script/params").put("_interval", interval.millis());
        yield calculation;
      }
      default -> throw new InputException("the TSVB metric [" + type + "] is not supported");
    };
  }

  private ObjectNode filterRatio(ExportValue metric, ObjectNode level) {
    String type = metric.at("metric_agg").text("count");
    Map<String, String> paths = new LinkedHashMap<>();
    for (String side : List.of("numerator", "denominator")) {
      String id = idOf(metric) + "-" + side;
      ObjectNode filter = level.putObject(id).set("filter", context.queryOf(view, metric.at(side)));
      label(id, side);
      if (PLAIN.contains(type)) {
        filter
            .putObject("aggs")
            .set("metric", Dsl.of(type, view.source(metric.at("field").text())));
        label("metric", "");
      } else if (!type.equals("count")) {
        throw new InputException("a filter ratio of [" + type + "] is not supported");
      }
      paths.put(side, id + (PLAIN.contains(type) ? ">metric" : ">_count"));
    }
    return script(
        "params.numerator != null && params.denominator != null && params.denominator > 0 ? params.numerator / params.denominator : 0",
        "painless",
        paths);
  }

  private ObjectNode topHit(ExportValue metric) {
    String field = metric.at("field").text();
    ObjectNode options =
        Json.object().put("size", metric.at("size").number(1)).put("_source", false);
    options.putArray("fields").add(field);
    if (metric.at("order_by").exists()) {
      options
          .putArray("sort")
          .addObject()
          .putObject(metric.at("order_by").text())
          .put("order", metric.at("order").text("desc"));
    }
    return Dsl.of("filter", Dsl.exists(field))
        .set("aggs", Dsl.of("docs", Dsl.of("top_hits", options)));
  }

  /** TSVB computes it after the search. It is checked too where it reads only its own row. */
  private void addMath(ExportValue metric, String label) {
    try {
      built.formulas.put(label, compile(FormulaParser.parse(metric.at("script").text()), metric));
    } catch (InputException e) {
      context
          .panel()
          .note("The inputs of its math were checked, but not the result: " + e.getMessage() + ".");
    }
  }

  private Formula compile(FormulaSyntax syntax, ExportValue math) {
    if (syntax instanceof FormulaSyntax.Numeral numeral) {
      return Formula.constant(numeral.value());
    }
    if (syntax instanceof FormulaSyntax.Call call) {
      return FormulaFunctions.apply(
          call.function(),
          call.arguments().stream().map(argument -> compile(argument, math)).toList(),
          call.named());
    }
    String name = ((FormulaSyntax.Name) syntax).text();
    if (name.equals("params._interval")) {
      return Formula.constant((double) interval.millis());
    }
    for (ExportValue variable : math.at("variables").list()) {
      if (name.equals("params." + variable.at("name").text())) {
        String[] idAndValue = path(variable.at("field").text()).split("[\\[\\]]", -1);
        return Formula.value(
            List.of(idAndValue[0]), idAndValue.length > 1 ? idAndValue[1] : "value");
      }
    }
    throw new InputException("[" + name + "] is not supported");
  }

  private ObjectNode derivative(String path, ExportValue metric) {
    String unit = metric.at("unit").text();
    return Dsl.of(
        "derivative",
        pipeline(path)
            .put(
                "unit",
                unit.matches("\\d+(ms|[smhdwMy])")
                    ? unit
                    : TimeSpan.ofMillis(interval.millis()).toString()));
  }

  private static ObjectNode positive(String path) {
    return script("params.value > 0.0 ? params.value : 0.0", "painless", Map.of("value", path));
  }

  private static String movingFunction(ExportValue metric) {
    double alpha = metric.at("alpha").json().asDouble(0.3);
    double beta = metric.at("beta").json().asDouble(0.1);
    long period = metric.at("period").number(1);
    return switch (metric.at("model_type").or(metric.at("model")).text("simple")) {
      case "linear" -> "MovingFunctions.linearWeightedAvg(values)";
      case "ewma" -> "MovingFunctions.ewma(values, " + alpha + ")";
      case "holt" -> "MovingFunctions.holt(values, " + alpha + ", " + beta + ")";
      case "holt_winters" ->
          "if (values.length > %d) { MovingFunctions.holtWinters(values, %s, %s, %s, %d, %s) }"
              .formatted(
                  2 * period,
                  alpha,
                  beta,
                  metric.at("gamma").json().asDouble(0.3),
                  period,
                  metric.at("multiplicative").flag(true));
      default -> "MovingFunctions.unweightedAvg(values)";
    };
  }

  private static ArrayNode percents(ExportValue metric) {
    return numbers(
        metric.at("percentiles").list().stream()
            .flatMap(
                each ->
                    each.at("mode").text().equals("band")
                        ? Stream.of(each.at("value"), each.at("percentile"))
                        : Stream.of(each.at("value"))));
  }

  private static ArrayNode numbers(Stream<ExportValue> values) {
    return Json.array()
        .addAll(values.map(value -> JsonNumbers.of(value.json().asDouble())).distinct().toList());
  }

  private static ObjectNode pipeline(String path) {
    return Json.object().put("buckets_path", path).put("gap_policy", "skip");
  }

  private static ObjectNode script(String source, String language, Map<String, String> variables) {
    ObjectNode options = Json.object();
    variables.forEach(options.putObject("buckets_path")::put);
    options.putObject("script").put("source", source).put("lang", language);
    return Dsl.of("bucket_script", options.put("gap_policy", "skip"));
  }

  /** The {@code buckets_path} for another metric's id, which may already name one of its values. */
  private String path(String reference) {
    ExportValue metric = metric(reference.replaceFirst("\\[.*", ""));
    if (metric == null) {
      throw new InputException("a TSVB metric reads another that is not there");
    }
    String type = metric.at("type").text();
    String value =
        switch (type) {
          case "derivative" -> "normalized_value";
          case "percentile" -> Double.toString(percents(metric).path(0).asDouble());
          case "percentile_rank" -> Double.toString(metric.at("values").json().path(0).asDouble());
          default -> STATISTICS.contains(type) ? type : "";
        };
    return reference.contains("[") || value.isEmpty() ? reference : reference + "[" + value + "]";
  }

  private @Nullable ExportValue metric(String id) {
    return series.at("metrics").list().stream()
        .filter(metric -> idOf(metric).equals(id))
        .findFirst()
        .orElse(null);
  }

  private void label(String id, String label) {
    built.presented.put(id, PanelAggregation.of(label, AccuracyControl.none("TSVB")));
  }

  private static String idOf(ExportValue metric) {
    return metric.at("id").text(metric.key());
  }
}
