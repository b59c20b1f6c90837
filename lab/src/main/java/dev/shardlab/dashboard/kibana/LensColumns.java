package dev.shardlab.dashboard.kibana;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportEdit;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.dashboard.formula.Formula;
import dev.shardlab.dashboard.formula.FormulaFunctions;
import dev.shardlab.dashboard.formula.FormulaParser;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns of one Lens layer, as aggregations and as formulas on their values. */
final class LensColumns {
  private static final int ACCURATE_SHARD_SIZE = 1_000;
  private static final int DEEPEST_REFERENCE = 10;

  private static final Map<String, String> METRICS =
      Map.ofEntries(
          Map.entry("count", "value_count"),
          Map.entry("average", "avg"),
          Map.entry("avg", "avg"),
          Map.entry("sum", "sum"),
          Map.entry("min", "min"),
          Map.entry("max", "max"),
          Map.entry("median", "median"),
          Map.entry("unique_count", "cardinality"),
          Map.entry("cardinality", "cardinality"),
          Map.entry("percentile", "single_percentile"),
          Map.entry("percentile_rank", "single_percentile_rank"),
          Map.entry("standard_deviation", "std_dev"),
          Map.entry("last_value", "top_metrics"));

  private record Metric(AggConfig config, long shiftMillis) {}

  private final PanelContext context;
  private final DataView view;
  private final ExportValue layer;

  /** By the id of their aggregation, which is their position. */
  private final Map<String, ExportValue> bucketColumns = new LinkedHashMap<>();

  private final List<Metric> metrics = new ArrayList<>();
  private final Map<String, AggConfig> metricsByColumn = new HashMap<>();
  private final Map<Long, Map<String, Formula>> formulasByShift = new HashMap<>();
  private int nextId;

  LensColumns(PanelContext context, DataView view, ExportValue layer) {
    this.context = context;
    this.view = view;
    this.layer = layer;
    List<ExportValue> columns =
        layer.at("columnOrder").list().stream()
            .map(id -> layer.at("columns", id.text()))
            .filter(ExportValue::exists)
            .toList();
    // Lens saves a formula's parts as columns too, but the formula's text is what counts.
    Set<String> parts = new HashSet<>();
    columns.stream()
        .filter(column -> operation(column).equals("formula"))
        .forEach(column -> parts.add(column.key()));
    columns.stream()
        .filter(column -> column.at("isBucketed").flag(false))
        .forEach(column -> bucketColumns.put(Integer.toString(nextId++), column));
    for (ExportValue column : columns) {
      int before = metrics.size();
      if (column.at("isBucketed").flag(false)
          || (column.key().matches(".*X\\d+")
              && parts.contains(column.key().replaceFirst("X\\d+$", "")))) {
        continue;
      }
      Formula formula = valueOf(column, 0);
      Set<Long> shifts =
          metrics.subList(before, metrics.size()).stream()
              .map(Metric::shiftMillis)
              .collect(Collectors.toSet());
      if (!METRICS.containsKey(operation(column))
          && !operation(column).equals("static_value")
          && shifts.size() <= 1) {
        formulasByShift
            .computeIfAbsent(shifts.stream().findAny().orElse(0L), shift -> new LinkedHashMap<>())
            .put(column.at("label").text(operation(column)), formula);
      }
    }
  }

  /** How far each search looks back. Empty if the layer needs no search. */
  SortedSet<Long> shifts() {
    SortedSet<Long> shifts =
        metrics.stream().map(Metric::shiftMillis).collect(Collectors.toCollection(TreeSet::new));
    if (shifts.isEmpty() && !bucketColumns.isEmpty()) {
      shifts.add(0L);
    }
    return shifts;
  }

  boolean hasTerms() {
    return bucketColumns.values().stream().anyMatch(column -> operation(column).equals("terms"));
  }

  boolean ignoresTimeRange() {
    return bucketColumns.values().stream()
        .anyMatch(column -> column.at("params", "ignoreTimeRange").flag(false));
  }

  List<AggConfig> configs(long shiftMillis) {
    return Stream.concat(
            bucketColumns.entrySet().stream()
                .map(column -> bucket(column.getKey(), column.getValue())),
            metrics.stream()
                .filter(metric -> metric.shiftMillis() == shiftMillis)
                .map(Metric::config))
        .toList();
  }

  Map<String, Formula> formulas(long shiftMillis) {
    return formulasByShift.getOrDefault(shiftMillis, Map.of());
  }

  AccuracyControl control(AggConfig config) {
    ExportValue column = bucketColumns.get(config.id());
    if (column == null) {
      return AccuracyControl.none("Lens");
    }
    ExportValue mode = column.at("params", "accuracyMode");
    AccuracyControl size =
        AccuracyControl.size(
            "Number of values", larger -> ExportEdit.number(column.at("params", "size"), larger));
    return need ->
        context.hasAccuracyMode()
                && !mode.flag(false)
                && need.value() <= accurateShardSize(need.size())
            ? new AccuracyControl.Fix(
                "Under Advanced, turn on Enable accuracy mode.",
                Json.object().put("shard_size", accurateShardSize(need.size())),
                new ExportEdit(mode, BooleanNode.TRUE, 1))
            : size.fix(need);
  }

  private static long accurateShardSize(long size) {
    return Math.max(ACCURATE_SHARD_SIZE, (long) (size * 1.5 + 10));
  }

  private static String operation(ExportValue column) {
    return column.at("operationType").text();
  }

  private AggConfig bucket(String id, ExportValue column) {
    ExportValue saved = column.at("params");
    ObjectNode params = Json.object().put("field", column.at("sourceField").text());
    if (column.at("customLabel").flag(false)) {
      params.put("customLabel", column.at("label").text());
    }
    String type = operation(column);
    switch (type) {
      case "terms" -> type = terms(column, params);
      case "date_histogram" -> {
        saved
            .copyTo(params, "interval")
            .put("extendToTimeRange", saved.at("includeEmptyRows").flag(false));
        if (!saved.at("includeEmptyRows").flag(true)) {
          params.put("min_doc_count", 1);
        }
      }
      case "range" -> {
        type = saved.at("type").text("histogram");
        saved
            .copyTo(params, "ranges", "maxBars")
            .put("min_doc_count", saved.at("includeEmptyRows").flag(false));
      }
      case "filters" -> saved.copyTo(params, "filters");
      default -> throw unsupported(type);
    }
    return new AggConfig(id, type, ExportValue.detached(params, column.place()));
  }

  /** Fills in the options, and returns the kind of list. */
  private String terms(ExportValue column, ObjectNode params) {
    ExportValue saved = column.at("params");
    saved.copyTo(
        params, "size", "include", "exclude", "includeIsRegex", "excludeIsRegex", "otherBucket");
    column.copyTo(params, "dataType").put("order", saved.at("orderDirection").text("desc"));
    params.put(
        "missingBucket",
        saved.at("otherBucket").flag(false) && saved.at("missingBucket").flag(false));
    if (saved.at("accuracyMode").flag(false)) {
      params.put("shardSize", accurateShardSize(saved.at("size").number(0)));
    }
    String order = saved.at("orderBy", "type").text();
    if (order.equals("rare") || order.equals("significant")) {
      params.remove("otherBucket");
      if (order.equals("rare")) {
        params.put("max_doc_count", saved.at("orderBy", "maxDocCount").number(1));
      }
      return order + "_terms";
    }
    AggConfig metric =
        order.equals("column") ? metricsByColumn.get(saved.at("orderBy", "columnId").text()) : null;
    if (order.equals("custom")) {
      params.put("orderBy", "custom").set("orderAgg", savedForm(metric(saved.at("orderAgg"), "")));
    } else {
      boolean sorts = metric != null && metric.params().json().findValue("showArrayValues") == null;
      params.put("orderBy", sorts ? requireNonNull(metric).id() : "_key");
    }
    List<ExportValue> more = saved.at("secondaryFields").list();
    ArrayNode fields = params.putArray("fields").add(column.at("sourceField").text());
    more.forEach(field -> fields.add(field.text()));
    return more.isEmpty() ? "terms" : "multi_terms";
  }

  private Formula valueOf(ExportValue column, int depth) {
    String operation = operation(column);
    if (METRICS.containsKey(operation)) {
      AggConfig known = metricsByColumn.get(column.key());
      AggConfig config = known != null ? known : add(column);
      metricsByColumn.put(column.key(), config);
      return LensFormulas.valueOf(config);
    }
    if (operation.equals("static_value")) {
      return Formula.constant(column.at("params", "value").json().asDouble());
    }
    if (operation.equals("formula")) {
      String text = column.at("params", "formula").text();
      return text.isBlank()
          ? Formula.constant(Double.NaN)
          : new LensFormulas(context, column, METRICS.keySet(), this::add)
              .compile(FormulaParser.parse(text));
    }
    List<ExportValue> references = column.at("references").list();
    if (references.size() != 1 || depth > DEEPEST_REFERENCE) {
      throw unsupported(operation);
    }
    // A calculation's filter and shift apply to the metric under it.
    ExportValue input = layer.at("columns", references.get(0).text());
    ObjectNode inherited = input.json() instanceof ObjectNode own ? own.deepCopy() : Json.object();
    column.copyTo(inherited, "filter", "timeShift");
    Formula argument =
        inherited.equals(input.json()) || !METRICS.containsKey(operation(input))
            ? valueOf(input, depth + 1)
            : LensFormulas.valueOf(add(ExportValue.detached(inherited, column.place())));
    return FormulaFunctions.apply(
        operation.equals("derivative") ? "differences" : operation,
        List.of(argument),
        Map.of("window", column.at("params", "window").text()));
  }

  private AggConfig add(ExportValue column) {
    AggConfig config = metric(column, Integer.toString(nextId++));
    metrics.add(new Metric(config, shiftMillis(column.at("timeShift").text())));
    return config;
  }

  private long shiftMillis(String shift) {
    return shift.isBlank()
        ? 0
        : shift.strip().equals("previous")
            ? context.range().millis()
            : TimeSpan.parse(shift).millis();
  }

  private AggConfig metric(ExportValue column, String id) {
    String field = column.at("sourceField").text();
    String type = METRICS.get(operation(column));
    if (type == null) {
      throw unsupported(operation(column));
    }
    ObjectNode params =
        column
            .at("params")
            .copyTo(Json.object().put("field", field), "percentile", "value", "sortField");
    if (type.equals("value_count") && Set.of("", "___records___", "Records").contains(field)) {
      type = "count";
    } else if (type.equals("top_metrics")
        && (context.version() < 802
            || view.script(field) != null
            || column.at("params", "showArrayValues").flag(false))) {
      type = "top_hits";
      params.put("showArrayValues", true);
    }
    String label = column.at("label").text();
    QueryBuilder filter = new QueryBuilder(view, context.range()).addQuery(column.at("filter"));
    String filterText = column.at("filter", "query").text().strip();
    if (column.at("reducedTimeRange").exists()) {
      TimeRange all = context.range().earlierBy(shiftMillis(column.at("timeShift").text()));
      Instant start =
          all.to().minusMillis(TimeSpan.parse(column.at("reducedTimeRange").text()).millis());
      filter.addFilter(
          QueryBuilder.timeFilter(
              context.timeField(view, ""), new TimeRange(start, all.to(), all.zone())));
      filterText = (filterText + " in the last " + column.at("reducedTimeRange").text()).strip();
    }
    AggConfig plain =
        new AggConfig(
            id, type, ExportValue.detached(params.put("customLabel", label), column.place()));
    if (filter.isEmpty()) {
      return plain;
    }
    ObjectNode wrapper = Dsl.of("customMetric", savedForm(plain));
    wrapper
        .putObject("customBucket")
        .put("type", "filter")
        .putObject("params")
        .put("customLabel", plain.isCount() && !label.isEmpty() ? label : filterText)
        .set("dsl", filter.build());
    return new AggConfig(id, "filtered_metric", ExportValue.detached(wrapper, column.place()));
  }

  private static ObjectNode savedForm(AggConfig config) {
    return Json.object().put("type", config.type()).set("params", config.params().json());
  }

  private static InputException unsupported(String operation) {
    return new InputException("the Lens operation [" + operation + "] is not supported");
  }
}
