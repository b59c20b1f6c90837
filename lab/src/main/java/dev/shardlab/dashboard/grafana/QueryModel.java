package dev.shardlab.dashboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportEdit;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelAggregation;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.text.JsonNumbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One query of a panel, as its editor saves it, and the search that the data source makes of it.
 */
final class QueryModel {
  private static final int OPENSEARCH_POINTS = 1_500;
  private static final Set<String> LISTS_DOCUMENTS = Set.of("raw_data", "raw_document", "logs");
  private static final Set<String> PIPELINES =
      Set.of("derivative", "cumulative_sum", "moving_avg", "moving_fn", "serial_diff");
  private static final Pattern LEADING_ID = Pattern.compile("\\d+");

  /**
   * What a query takes from its panel.
   *
   * @param points how many the panel can draw
   * @param leastMillis the panel's minimum interval
   */
  record Frame(
      Engine engine, TimeRange range, long points, long leastMillis, boolean isOpenSearch) {}

  private final ExportValue query;
  private final Frame frame;
  private final TemplateVariables variables;
  private final TimeSpan automatic;
  private final List<ExportValue> buckets;
  private final List<ExportValue> metrics;
  private final Map<String, PanelAggregation> presented = new HashMap<>();

  QueryModel(ExportValue query, Frame frame, TemplateVariables variables) {
    this.query = query;
    this.frame = frame;
    this.buckets = query.at("bucketAggs").list();
    this.metrics = query.at("metrics").list();
    this.automatic = automaticInterval(variables);
    TimeRange range = frame.range();
    this.variables =
        variables
            .with("__interval", automatic.toString())
            .with("__interval_ms", Long.toString(automatic.millis()))
            .with("__from", Long.toString(range.from().toEpochMilli()))
            .with("__to", Long.toString(range.to().toEpochMilli()))
            .with("__range_ms", Long.toString(range.millis()))
            .with("__range_s", Long.toString(range.millis() / 1_000));
  }

  /** Adds nothing if the query only lists documents. */
  void derive(Panel.Builder panel) {
    String language = query.at("queryType").text("lucene").toLowerCase(Locale.ROOT);
    if (language.equals("ppl")
        || language.equals("esql")
        || query.at("luceneQueryType").text().equals("Traces")) {
      throw new InputException(
          "queries in "
              + (language.equals("lucene") ? "the trace view" : language.toUpperCase(Locale.ROOT))
              + " are not supported");
    }
    String index = expand(query.at("index"));
    if (language.equals("dsl")) {
      if (!(ExportFile.parseOrMissing(expand(query.at("query"))) instanceof ObjectNode raw)) {
        throw new InputException("its raw query is not a JSON object");
      }
      panel.add(PanelSearch.of(index, raw));
      return;
    }
    if (buckets.isEmpty()
        || metrics.stream()
            .anyMatch(metric -> LISTS_DOCUMENTS.contains(metric.at("type").text()))) {
      return;
    }
    if (buckets.size() > 50) {
      throw new InputException("a query may group by 50 things");
    }
    ObjectNode body = Json.object().put("size", 0).set("query", filters());
    ObjectNode parent = body;
    for (ExportValue bucket : buckets) {
      ObjectNode definition = parent.withObjectProperty("aggs").putObject(bucket.at("id").text());
      definition.set(bucket.at("type").text(), options(bucket, definition));
      parent = definition;
    }
    for (ExportValue metric : metrics) {
      ObjectNode options = metricOptions(metric);
      if (options != null) {
        parent
            .withObjectProperty("aggs")
            .set(metric.at("id").text(), Dsl.of(metric.at("type").text(), options));
        presented.put(metric.at("id").text(), PanelAggregation.of(label(), control(metric)));
      }
    }
    panel.add(
        new PanelSearch(
            index,
            body,
            new PanelSearch.TimeFilter(timeField(), frame.range()),
            presented,
            Map.of(),
            false,
            Map.of(),
            null));
  }

  private TimeSpan automaticInterval(TemplateVariables saved) {
    if (!frame.isOpenSearch()) {
      long sent = query.at("intervalMs").number(0);
      return sent > 0
          ? TimeSpan.ofMillis(sent)
          : GrafanaIntervals.forPoints(frame.range(), frame.points(), frame.leastMillis());
    }
    double series =
        buckets.stream()
            .filter(bucket -> bucket.at("type").text().equals("terms"))
            .mapToDouble(bucket -> (double) size(bucket.at("settings"), saved))
            .reduce(1, (a, b) -> a * b);
    return GrafanaIntervals.forPoints(
        frame.range(),
        OPENSEARCH_POINTS,
        Math.max(frame.leastMillis(), GrafanaIntervals.leastMillisFor(frame.range(), series)));
  }

  /** The data source's own is not exported, but the editor copies it into each query. */
  private String timeField() {
    return buckets.stream()
        .filter(bucket -> bucket.at("type").text().equals("date_histogram"))
        .map(bucket -> query.at("timeField").or(bucket.at("field")))
        .findFirst()
        .orElse(query.at("timeField"))
        .text("@timestamp");
  }

  private ObjectNode filters() {
    TimeRange range = frame.range();
    List<JsonNode> filter = new ArrayList<>();
    List<JsonNode> mustNot = new ArrayList<>();
    filter.add(
        Dsl.range(
            timeField(),
            Json.object()
                .put("gte", range.from().toEpochMilli())
                .put("lte", range.to().toEpochMilli())
                .put("format", "epoch_millis")));
    String text = variables.expand(query.at("query").text(), "lucene");
    if (!text.isBlank()) {
      filter.add(Dsl.queryString(text));
    }
    for (ExportValue condition : variables.adHocFilters()) {
      String field = condition.at("key").text();
      JsonNode value = condition.at("value").json();
      String operator = condition.at("operator").text();
      (operator.startsWith("!") ? mustNot : filter)
          .add(
              switch (operator) {
                case "=", "!=" -> Dsl.phrase(field, value);
                case "=~", "!~" -> Dsl.of("regexp", Dsl.of(field, value));
                case "<" -> Dsl.range(field, Dsl.of("lt", value));
                case ">" -> Dsl.range(field, Dsl.of("gt", value));
                default ->
                    throw new InputException(
                        "the ad hoc operator [" + operator + "] is not supported");
              });
    }
    return Dsl.bool(List.of(), filter, mustNot);
  }

  private ObjectNode options(ExportValue bucket, ObjectNode definition) {
    ExportValue settings = bucket.at("settings");
    String type = bucket.at("type").text();
    ObjectNode options = Json.object().put("field", expand(bucket.at("field")));
    switch (type) {
      case "terms" -> terms(bucket, options, definition);
      case "date_histogram" ->
          dateHistogram(
              settings, bucket.at("field").exists() ? options : options.put("field", timeField()));
      case "histogram" -> {
        double interval = TextNode.valueOf(expand(settings.at("interval"))).asDouble();
        options.set("interval", JsonNumbers.of(interval > 0 ? interval : 1_000));
        settings.copyTo(
            options.put("min_doc_count", settings.at("min_doc_count").number(0)), "missing");
      }
      case "filters" -> {
        ObjectNode filters = options.removeAll().putObject("filters");
        for (ExportValue filter : settings.at("filters").list()) {
          String text = variables.expand(filter.at("query").text("*"), "lucene");
          filters.set(filter.at("label").text(text), Dsl.queryString(text));
        }
      }
      case "geohash_grid" -> options.put("precision", settings.at("precision").number(3));
      case "nested" -> options.removeAll().put("path", expand(bucket.at("field")));
      default -> throw new InputException("grouping by [" + type + "] is not supported");
    }
    return options;
  }

  private void terms(ExportValue bucket, ObjectNode options, ObjectNode definition) {
    ExportValue settings = bucket.at("settings");
    options.put("size", size(settings, variables));
    if (settings.at("min_doc_count").exists()) {
      options.put("min_doc_count", settings.at("min_doc_count").number(1));
    }
    settings.copyTo(options, "missing", "execution_hint");
    presented.put(
        bucket.at("id").text(),
        PanelAggregation.of(
            "",
            AccuracyControl.size(
                "Size", larger -> ExportEdit.numeral(settings.at("size"), larger))));
    String orderBy = settings.at("orderBy").text();
    Matcher id = LEADING_ID.matcher(orderBy);
    if (id.lookingAt()) {
      ExportValue metric = metric(id.group());
      String type = metric == null ? "count" : metric.at("type").text();
      if (metric == null || type.equals("count")) {
        orderBy = "_count";
      } else {
        // Grafana leaves the metric's settings out of this copy.
        definition
            .withObjectProperty("aggs")
            .set(id.group(), Dsl.of(type, Json.object().put("field", expand(metric.at("field")))));
      }
    }
    if (!orderBy.isEmpty()) {
      options
          .putObject("order")
          .put(orderBy.equals("_term") ? "_key" : orderBy, settings.at("order").text("desc"));
    }
  }

  /** "No limit" is saved as 0. */
  private static long size(ExportValue settings, TemplateVariables variables) {
    long size = TextNode.valueOf(variables.inTitle(settings.at("size").text())).asLong();
    return size > 0 ? size : AccuracyControl.LONGEST_LIST;
  }

  private void dateHistogram(ExportValue settings, ObjectNode options) {
    String written = expand(settings.at("interval"));
    TimeSpan interval =
        written.isEmpty() || written.contains("auto") ? automatic : TimeSpan.parse(written);
    if (frame.isOpenSearch() && frame.engine().has(BucketTraits.OLD_DATE_INTERVAL)) {
      options.put("interval", interval.toString());
    } else {
      interval.putInto(options, false);
    }
    options
        .put("min_doc_count", settings.at("min_doc_count").number(0))
        .put("format", "epoch_millis")
        .set("extended_bounds", frame.range().extendedBounds());
    settings.copyTo(options, "offset", "missing");
    String zone = settings.at("timeZone").text("utc");
    if (!frame.isOpenSearch() && !zone.equalsIgnoreCase("utc")) {
      options.put("time_zone", zone.equals("browser") ? frame.range().zoneName() : zone);
    }
  }

  /** Null for one that adds no aggregation: a count, or a pipeline without its input. */
  private @Nullable ObjectNode metricOptions(ExportValue metric) {
    String type = metric.at("type").text();
    ExportValue settings = metric.at("settings");
    ObjectNode options = Json.object();
    if (type.equals("top_metrics")) {
      settings
          .at("metrics")
          .list()
          .forEach(
              field ->
                  options.withArrayProperty("metrics").addObject().put("field", expand(field)));
      options
          .put("size", 1)
          .putArray("sort")
          .addObject()
          .put(settings.at("orderBy").text(timeField()), settings.at("order").text("desc"));
      return options;
    }
    if (type.equals("bucket_script")) {
      for (ExportValue variable : metric.at("pipelineVariables").list()) {
        String path = pathOf(variable.at("pipelineAgg").text());
        if (path != null) {
          options.withObjectProperty("buckets_path").put(variable.at("name").text(), path);
        }
      }
    } else if (PIPELINES.contains(type)) {
      Stream.of("field", "pipelineAgg")
          .map(key -> pathOf(metric.at(key).text()))
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(path -> options.put("buckets_path", path));
    } else if (!type.equals("count")) {
      options.put("field", expand(metric.at("field")));
    }
    if (options.isEmpty()) {
      return null;
    }
    for (ExportValue setting : settings.list()) {
      ExportValue value =
          setting.key().equals("script") ? setting.at("inline").or(setting) : setting;
      if (value.exists() && !(value.json().isContainerNode() && value.json().isEmpty())) {
        options.set(
            setting.key(),
            value.json().isTextual() ? TextNode.valueOf(expand(value)) : value.json().deepCopy());
      }
    }
    return options;
  }

  private AccuracyControl control(ExportValue metric) {
    // Only the innermost copy of a metric has its settings.
    return need ->
        need.setting().equals("precision_threshold") && need.path().size() > buckets.size()
            ? new AccuracyControl.Fix(
                "In the metric's options, set Precision Threshold to " + need.value() + ".",
                need.options(),
                ExportEdit.numeral(metric.at("settings", "precision_threshold"), need.value()))
            : AccuracyControl.none("Grafana").fix(need);
  }

  /** An alias names the metric if there is one, unless it is a template. */
  private String label() {
    String alias = query.at("alias").text();
    return metrics.size() == 1 && !alias.contains("{{") ? variables.inTitle(alias) : "";
  }

  private @Nullable String pathOf(String id) {
    ExportValue metric = metric(id);
    return metric == null ? null : metric.at("type").text().equals("count") ? "_count" : id;
  }

  private @Nullable ExportValue metric(String id) {
    return metrics.stream()
        .filter(metric -> metric.at("id").text().equals(id))
        .findFirst()
        .orElse(null);
  }

  private String expand(ExportValue text) {
    return variables.expand(text.text(), "raw");
  }
}
