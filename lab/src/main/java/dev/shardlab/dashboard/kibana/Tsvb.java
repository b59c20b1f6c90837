package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportEdit;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.PanelAggregation;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A TSVB panel: one search for each series, or one for a whole table. */
final class Tsvb {
  static final String TIME_SERIES = "timeseries";

  private static final int TARGET_BARS = 100;

  private final PanelContext context;
  private final SavedObject object;
  private final ExportValue params;

  Tsvb(PanelContext context, SavedObject object, ExportValue params) {
    this.context = context;
    this.object = object;
    this.params = params;
  }

  void derive() {
    List<ExportValue> shown =
        params.at("series").list().stream()
            .filter(series -> !series.at("hidden").flag(false))
            .toList();
    if (params.at("type").text().equals("table")) {
      table(shown);
    } else {
      shown.forEach(series -> context.panel().attempt(() -> series(series)));
    }
  }

  private void series(ExportValue series) {
    ExportValue owner = series.at("override_index_pattern").flag(false) ? series : params;
    String prefix = series.at("override_index_pattern").flag(false) ? "series_" : "";
    Search search =
        new Search(
            context.withRange(shifted(series.at("offset_time").text().strip())), owner, prefix);
    ObjectNode level = search.split(series);
    search.addTimeSeries(series, level);
    search.send(
        List.of(params.at("filter"), series.at("filter")),
        series.at("ignore_global_filter").flag(false));
  }

  private void table(List<ExportValue> columns) {
    Search search = new Search(context, params, "");
    ObjectNode rows = search.built.top;
    if (params.at("pivot_id").exists()) {
      rows =
          search
              .addTerms(
                  "pivot",
                  params.at("pivot_id"),
                  params.at("pivot_rows"),
                  "Rows",
                  params.at("pivot_label").text())
              .putObject("aggs");
    }
    for (ExportValue column : columns) {
      ObjectNode cell =
          rows.putObject(idOf(column))
              .set("filter", context.queryOf(search.view, column.at("filter")));
      search.label(idOf(column), column.at("label").text());
      ObjectNode level = cell.putObject("aggs");
      if (column.at("aggregate_by").exists() && column.at("aggregate_function").exists()) {
        level =
            level
                .putObject(idOf(column) + "-terms")
                .<ObjectNode>set("terms", search.view.source(column.at("aggregate_by").text()))
                .putObject("aggs");
        search.built.presented.put(
            idOf(column) + "-terms", PanelAggregation.of("", AccuracyControl.none("TSVB")));
      }
      search.addTimeSeries(column, level);
    }
    search.send(List.of(params.at("filter")), false);
  }

  private static String idOf(ExportValue series) {
    return series.at("id").text(series.key());
  }

  /** A positive offset looks back. */
  private TimeRange shifted(String offset) {
    return offset.matches("[-+]?\\d+(ms|[smhdwMy])") && !offset.matches("[-+]?0+\\D+")
        ? context
            .range()
            .earlierBy(
                (offset.startsWith("-") ? -1 : 1)
                    * TimeSpan.parse(offset.replaceFirst("^[-+]", "")).millis())
        : context.range();
  }

  /** One search, with the index, time field and interval of the panel or of a series. */
  private final class Search {
    private final PanelContext own;
    private final DataView view;
    private final String timeField;
    private final TimeSpan interval;
    private final PanelContext.Aggregations built = new PanelContext.Aggregations();

    Search(PanelContext own, ExportValue owner, String prefix) {
      this.own = own;
      ExportValue index = owner.at(prefix + "index_pattern");
      String id = object.idOf(owner.at(prefix + "index_pattern_ref_name"), index.at("id"));
      this.view =
          id.isEmpty()
              ? own.export().dataViewTitled(index.or(params.at("default_index_pattern")).text())
              : own.export().dataView(id);
      String named =
          owner
              .at(prefix + "time_field")
              .text(view.isSaved() ? "" : params.at("default_timefield").text());
      this.timeField = named.isEmpty() ? own.timeField(view, "") : named;
      long mostBars = owner.at(prefix + "max_bars").number(TARGET_BARS);
      TimeSpan automatic =
          KibanaIntervals.near(own.range(), (int) Math.max(1, Math.min(mostBars, own.mostBars())));
      String written = owner.at(prefix + "interval").text("auto").strip();
      TimeSpan asked =
          written.equals("auto") ? automatic : TimeSpan.parse(written.replaceFirst("^>=", ""));
      this.interval =
          written.equals("auto")
                  || (written.startsWith(">=") && asked.millis() < automatic.millis())
              ? TimeSpan.ofMillis(automatic.millis())
              : asked;
    }

    /** Returns the level inside the series' groups. */
    ObjectNode split(ExportValue series) {
      String id = idOf(series);
      String mode = series.at("split_mode").text();
      if (mode.equals("terms") && series.at("terms_field").exists()) {
        ObjectNode terms =
            addTerms(id, series.at("terms_field"), series.at("terms_size"), "Top", "");
        ObjectNode options = (ObjectNode) terms.elements().next();
        for (String key : List.of("include", "exclude")) {
          if (series.at("terms_" + key).exists()) {
            options.put(key, series.at("terms_" + key).text());
          }
        }
        ObjectNode inside = terms.putObject("aggs");
        String order = metrics(series).addOrder(series.at("terms_order_by").text(), inside);
        options.putObject("order").put(order, series.at("terms_direction").text("desc"));
        return inside;
      }
      if (mode.equals("filters") && !series.at("split_filters").list().isEmpty()) {
        ObjectNode filters = Json.object();
        Map<String, String> labels = new HashMap<>();
        for (ExportValue filter : series.at("split_filters").list()) {
          filters.set(idOf(filter), own.queryOf(view, filter.at("filter")));
          labels.put(
              idOf(filter),
              filter
                  .at("label")
                  .or(filter.at("filter", "query"))
                  .or(filter.at("filter"))
                  .text("*"));
        }
        built.presented.put(
            id, new PanelAggregation("", AccuracyControl.none("TSVB"), labels, false));
        return built
            .top
            .putObject(id)
            .<ObjectNode>set("filters", Dsl.of("filters", filters))
            .putObject("aggs");
      }
      return built.top;
    }

    /** Returns its definition. */
    ObjectNode addTerms(
        String id, ExportValue field, ExportValue size, String sizeName, String label) {
      List<ExportValue> fields = field.json().isArray() ? field.list() : List.of(field);
      ObjectNode options = fields.size() == 1 ? view.source(fields.get(0).text()) : Json.object();
      if (size.exists()) {
        options.put("size", size.number(0));
      }
      if (fields.size() == 1) {
        own.putDefaultShardSize(options);
      } else {
        fields.forEach(each -> options.withArrayProperty("terms").add(view.source(each.text())));
      }
      built.presented.put(
          id,
          PanelAggregation.of(
              label, AccuracyControl.size(sizeName, larger -> ExportEdit.numeral(size, larger))));
      return built.top.putObject(id).set(fields.size() == 1 ? "terms" : "multi_terms", options);
    }

    void addTimeSeries(ExportValue series, ObjectNode level) {
      ObjectNode options = Json.object().put("field", timeField);
      String mode =
          (series.at("override_index_pattern").flag(false) ? series : params)
              .at("time_range_mode")
              .text();
      boolean isWholeRange =
          !params.at("type").text(TIME_SERIES).equals(TIME_SERIES)
              && mode.equals("entire_time_range");
      if (isWholeRange) {
        options.put("buckets", 1);
      } else {
        options
            .put("min_doc_count", 0)
            .put("time_zone", own.range().zoneName())
            .set("extended_bounds", own.range().extendedBounds());
        interval.putInto(options, true);
      }
      ObjectNode histogram =
          level
              .putObject(TIME_SERIES)
              .set(isWholeRange ? "auto_date_histogram" : "date_histogram", options);
      metrics(series).addAll(histogram.putObject("aggs"), level);
    }

    void label(String id, String label) {
      built.presented.put(id, PanelAggregation.of(label, AccuracyControl.none("TSVB")));
    }

    void send(List<ExportValue> filters, boolean ignoresDashboard) {
      List<JsonNode> must =
          new ArrayList<>(List.of(QueryBuilder.timeFilter(timeField, own.range())));
      Stream.concat(
              Stream.of(
                  own.query(
                      view, ignoresDashboard || params.at("ignore_global_filter").flag(false))),
              filters.stream().map(filter -> new QueryBuilder(view, own.range()).addQuery(filter)))
          .filter(query -> !query.isEmpty())
          .forEach(query -> must.add(query.build()));
      AggConfigs.dropEmptyLevels(built.top);
      own.panel().add(own.search(view, timeField, Dsl.bool(must, List.of(), List.of()), built));
    }

    private TsvbMetrics metrics(ExportValue series) {
      return new TsvbMetrics(own, view, series, interval, built);
    }
  }
}
