package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.dashboard.formula.Formula;
import dev.shardlab.dashboard.formula.FormulaFunctions;
import dev.shardlab.dashboard.formula.FormulaSyntax;
import dev.shardlab.dashboard.formula.FormulaSyntax.Call;
import dev.shardlab.dashboard.formula.FormulaSyntax.Name;
import dev.shardlab.dashboard.formula.FormulaSyntax.Numeral;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Splits a Lens formula into the metrics that are searched for and the arithmetic on them.
 *
 * @param column the formula's own
 * @param metrics the functions that are aggregations
 * @param addMetric adds a column to the layer's search
 */
record LensFormulas(
    PanelContext context,
    ExportValue column,
    Set<String> metrics,
    Function<ExportValue, AggConfig> addMetric) {
  private static final Set<String> PASSED_DOWN =
      Set.of("kql", "lucene", "shift", "reducedTimeRange");

  /** The value of a metric, in each row. */
  static Formula valueOf(AggConfig config) {
    boolean isFiltered = config.type().equals("filtered_metric");
    AggConfig metric = isFiltered ? config.inner("customMetric", "metric") : config;
    List<String> path = new ArrayList<>(isFiltered ? List.of(config.id() + "-bucket") : List.of());
    if (!metric.isCount()) {
      path.add(metric.id());
    }
    return Formula.value(path, metric.type().equals("std_dev") ? "std_deviation" : "value");
  }

  Formula compile(FormulaSyntax syntax) {
    return compile(syntax, Map.of());
  }

  private Formula compile(FormulaSyntax syntax, Map<String, String> inherited) {
    if (syntax instanceof Numeral numeral) {
      return Formula.constant(numeral.value());
    }
    if (!(syntax instanceof Call call)) {
      throw new InputException(
          "the field ["
              + ((Name) syntax).text()
              + "] stands in a formula without a function such as sum");
    }
    Map<String, String> named = new HashMap<>(inherited);
    named.putAll(call.named());
    if (metrics.contains(call.function())) {
      return valueOf(addMetric.apply(asColumn(call, named)));
    }
    Map<String, String> passed = new HashMap<>(named);
    passed.keySet().retainAll(PASSED_DOWN);
    List<Formula> arguments =
        call.arguments().stream().map(argument -> compile(argument, passed)).toList();
    return switch (call.function()) {
      case "time_range" -> Formula.constant((double) context.range().millis());
      case "now" -> Formula.constant((double) context.viewer().now().toEpochMilli());
      case "interval" -> Formula.Rows::intervalMillis;
      case "normalize_by_unit" -> {
        Formula intervals =
            rows ->
                DoubleStream.of(rows.intervalMillis())
                    .map(
                        millis -> Double.isNaN(millis) ? (double) context.range().millis() : millis)
                    .toArray();
        Formula unit =
            Formula.constant((double) TimeSpan.parse(named.getOrDefault("unit", "")).millis());
        Formula scale = FormulaFunctions.apply("divide", List.of(unit, intervals), Map.of());
        yield FormulaFunctions.apply(
            "multiply", Stream.concat(arguments.stream(), Stream.of(scale)).toList(), Map.of());
      }
      default -> FormulaFunctions.apply(call.function(), arguments, named);
    };
  }

  private ExportValue asColumn(Call call, Map<String, String> named) {
    String field =
        call.arguments().isEmpty()
            ? ""
            : call.arguments().get(0) instanceof Name name ? name.text() : null;
    if (field == null || call.arguments().size() > 1) {
      throw new InputException("the formula function [" + call.function() + "] takes one field");
    }
    ObjectNode part =
        Json.object()
            .put("operationType", call.function())
            .put("sourceField", field)
            .put("timeShift", named.getOrDefault("shift", column.at("timeShift").text()))
            .put(
                "reducedTimeRange",
                named.getOrDefault("reducedTimeRange", column.at("reducedTimeRange").text()));
    ObjectNode params = part.putObject("params");
    params.set("percentile", ExportFile.parseOrMissing(named.getOrDefault("percentile", "95")));
    params.set("value", ExportFile.parseOrMissing(named.getOrDefault("value", "0")));
    String language = named.containsKey("lucene") ? "lucene" : "kuery";
    String own = named.getOrDefault("lucene", named.getOrDefault("kql", ""));
    ExportValue whole = column.at("filter");
    if (own.isBlank()) {
      column.copyTo(part, "filter");
    } else if (whole.at("query").text().isBlank()) {
      part.putObject("filter").put("language", language).put("query", own);
    } else if (whole.at("language").text().equals(language)) {
      part.putObject("filter")
          .put("language", language)
          .put("query", "(" + whole.at("query").text() + ") AND (" + own + ")");
    } else {
      throw new InputException("a formula mixes KQL and Lucene filters");
    }
    return ExportValue.detached(part, column.place());
  }
}
