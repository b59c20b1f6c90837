package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelAggregation;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.dashboard.formula.Formula;
import dev.shardlab.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a panel takes from its dashboard and its viewer, and where its searches go.
 *
 * @param version of the Kibana that shows it, as 805 for 8.5
 * @param sources the dashboard's query bar, filters and controls
 */
record PanelContext(
    SavedObjects export,
    Viewer viewer,
    TimeRange range,
    int version,
    List<ExportValue> sources,
    Panel.Builder panel) {
  private static final int SHORT_LIST = 10;
  private static final int SHORT_LIST_SHARD_SIZE = 25;

  PanelContext withRange(TimeRange other) {
    return new PanelContext(export, viewer, other, version, sources, panel);
  }

  boolean hasAccuracyMode() {
    return version >= 803;
  }

  /** The default of {@code histogram:maxBars}. */
  int mostBars() {
    return version >= 800 ? 1_000 : 100;
  }

  /** From 8.5, Kibana gives short lists a {@code shard_size}. */
  void putDefaultShardSize(ObjectNode terms) {
    if (version >= 805
        && terms.path("size").asInt(SHORT_LIST) <= SHORT_LIST
        && !terms.has("shard_size")) {
      terms.put("shard_size", SHORT_LIST_SHARD_SIZE);
    }
  }

  QueryBuilder query(DataView view, boolean ignoresDashboard) {
    QueryBuilder query = new QueryBuilder(view, range);
    if (!ignoresDashboard) {
      sources.forEach(query::addSource);
    }
    return query;
  }

  /** The query of one text in KQL or Lucene syntax. */
  ObjectNode queryOf(DataView view, ExportValue text) {
    QueryBuilder query = new QueryBuilder(view, range).addQuery(text);
    return query.isEmpty() ? Dsl.matchAll() : query.build();
  }

  /**
   * The field that the time range applies to; empty if there is none.
   *
   * @param charted the field of the panel's date histogram, or empty
   */
  String timeField(DataView view, String charted) {
    if (view.isSaved()) {
      return view.timeField();
    }
    String assumed = charted.isEmpty() ? DataView.USUAL_TIME_FIELD : charted;
    panel.note(
        "Its data view is not in the export, so " + assumed + " was taken as the time field.");
    return assumed;
  }

  /** A search without hits, to which the aggregations are added. */
  PanelSearch search(DataView view, String timeField, ObjectNode query, Aggregations aggregations) {
    ObjectNode body = Json.object().put("size", 0);
    if (aggregations.countsHits) {
      body.put("track_total_hits", true);
    }
    body.set("query", query);
    if (!aggregations.top.isEmpty()) {
      body.set("aggs", aggregations.top);
    }
    ObjectNode runtime = view.runtimeMappings(body);
    if (!runtime.isEmpty()) {
      body.set("runtime_mappings", runtime);
    }
    return new PanelSearch(
        view.index(),
        body,
        timeField.isEmpty() ? null : new PanelSearch.TimeFilter(timeField, range),
        aggregations.presented,
        aggregations.formulas,
        aggregations.countsHits,
        export.mappingOf(view),
        null);
  }

  /** The aggregations of one search, while they are being built. */
  static final class Aggregations {
    final ObjectNode top = Json.object();
    final Map<String, PanelAggregation> presented = new LinkedHashMap<>();
    final Map<String, Formula> formulas = new LinkedHashMap<>();
    boolean countsHits;
  }
}
