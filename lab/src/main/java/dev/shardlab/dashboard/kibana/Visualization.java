package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportEdit;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A visualization that is not Lens: aggregation-based, VisBuilder, TSVB, text or other. */
final class Visualization {
  private static final Set<String> WITHOUT_NUMBERS = Set.of("markdown", "input_control_vis");
  private static final Map<String, String> KINDS =
      Map.of(
          "metrics",
          "TSVB",
          "vega",
          "Vega",
          "timelion",
          "Timelion",
          "markdown",
          "text",
          "input_control_vis",
          "controls");

  private final SavedObject object;
  private final ExportValue state;
  private final ExportValue searchSource;

  /** By value, a dashboard holds the state in place of the attributes, and splits it otherwise. */
  Visualization(SavedObject object) {
    this.object = object;
    this.state =
        object
            .attributes()
            .at("visState")
            .or(object.attributes().at("visualizationState", "activeVisualization"))
            .or(object.attributes());
    this.searchSource = object.searchSource().or(state.at("data", "searchSource"));
  }

  String kind() {
    return KINDS.getOrDefault(state.at("type").text(), "visualization");
  }

  void derive(PanelContext context) {
    String type = state.at("type").text();
    if (type.equals("metrics")) {
      new Tsvb(context, object, state.at("params")).derive();
      return;
    }
    if (WITHOUT_NUMBERS.contains(type)) {
      return;
    }
    List<ExportValue> saved =
        state.at("aggs").or(state.at("data", "aggs")).or(state.at("aggConfigParams")).list();
    if (saved.isEmpty() || KINDS.containsKey(type)) {
      throw new InputException(
          type.isEmpty()
              ? "its visState cannot be read"
              : "the searches of "
                  + KINDS.getOrDefault(type, type)
                  + " panels are not derived. Audit a HAR file of the dashboard instead");
    }
    List<AggConfig> configs =
        IntStream.range(0, saved.size())
            .filter(i -> saved.get(i).at("enabled").flag(true))
            .mapToObj(i -> AggConfig.of(saved.get(i), Integer.toString(i + 1)))
            .toList();
    SavedObject search = linkedSearch(context.export());
    SavedObject owner = search == null ? object : search;
    ExportValue source = search == null ? searchSource : search.searchSource();
    DataView view =
        context.export().dataView(owner.idOf(source.at("indexRefName"), source.at("index")));
    QueryBuilder query = context.query(view, false).addSource(searchSource);
    if (search != null) {
      query.addSource(source);
    }
    String timeField = context.timeField(view, AggConfigs.chartedTime(configs));
    if (!timeField.isEmpty()) {
      query.addFilter(QueryBuilder.timeFilter(timeField, context.range()));
    }
    ExportValue params = state.at("params");
    boolean isHierarchical =
        type.equals("pie")
            || params.at("showMetricsAtAllLevels").flag(false)
            || params.at("showPartialRows").flag(false);
    context
        .panel()
        .add(
            context.search(
                view,
                timeField,
                query.build(),
                new AggConfigs(context, view, query.build(), configs, Visualization::jsonInput)
                    .build(isHierarchical)));
  }

  private @Nullable SavedObject linkedSearch(SavedObjects export) {
    ExportValue attributes = object.attributes();
    String id =
        object.idOf(
            attributes.at("savedSearchRefName"),
            attributes.at("savedSearchId").or(state.at("data", "savedSearchId")));
    return id.isEmpty() ? null : export.require(new SavedObject.Reference("search", id));
  }

  /** The JSON input, under Advanced, takes any of the engine's options. */
  private static AccuracyControl jsonInput(AggConfig config) {
    ExportValue input = config.params().at("json");
    return need -> {
      ObjectNode merged =
          input.tree() instanceof ObjectNode written ? written.deepCopy() : Json.object();
      Dsl.merge(need.options(), merged);
      return new AccuracyControl.Fix(
          "Under Advanced, set the JSON input to " + merged + ".",
          need.options(),
          new ExportEdit(input, TextNode.valueOf(merged.toString()), need.value()));
    };
  }
}
