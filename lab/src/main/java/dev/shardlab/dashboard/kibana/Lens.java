package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportEdit;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.PanelAggregation;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Lens visualization: one search for each layer, and one more for each time shift. */
final class Lens {
  private final PanelContext context;
  private final SavedObject object;
  private final ExportValue state;

  Lens(PanelContext context, SavedObject object) {
    this.context = context;
    this.object = object;
    this.state = object.attributes().at("state");
  }

  void derive() {
    ExportValue sources = state.at("datasourceStates");
    if (!sources.exists()) {
      throw new InputException("its Lens state cannot be read");
    }
    if (!sources.at("textBased", "layers").list().isEmpty()) {
      context.panel().problem("layers in ES|QL are not supported");
    }
    List<ExportValue> layers = sources.at("formBased", "layers").list();
    for (ExportValue layer :
        layers.isEmpty() ? sources.at("indexpattern", "layers").list() : layers) {
      context.panel().attempt(() -> derive(layer));
    }
  }

  private void derive(ExportValue layer) {
    DataView view = dataView(layer);
    LensColumns columns = new LensColumns(context, view, layer);
    for (long shiftMillis : columns.shifts()) {
      // Kibana ranks the terms of all shifts in one search, which separate ones cannot imitate.
      if (shiftMillis != 0 && columns.hasTerms()) {
        context
            .panel()
            .problem("its time-shifted columns were left out, since they are split by top values");
        continue;
      }
      PanelContext shifted = context.withRange(context.range().earlierBy(shiftMillis));
      List<AggConfig> configs = columns.configs(shiftMillis);
      String charted = AggConfigs.chartedTime(configs);
      String timeField = shifted.timeField(view, charted);
      QueryBuilder query =
          shifted.query(view, layer.at("ignoreGlobalFilters").flag(false)).addSource(state);
      Stream.of(timeField, columns.ignoresTimeRange() ? "" : charted)
          .filter(field -> !field.isEmpty())
          .distinct()
          .forEach(field -> query.addFilter(QueryBuilder.timeFilter(field, shifted.range())));
      PanelContext.Aggregations built =
          new AggConfigs(shifted, view, query.build(), configs, columns::control).build(false);
      built.formulas.putAll(columns.formulas(shiftMillis));
      sample(layer.at("sampling"), built);
      context
          .panel()
          .add(
              shifted.search(
                  view, timeField.isEmpty() ? charted : timeField, query.build(), built));
    }
  }

  private static void sample(ExportValue saved, PanelContext.Aggregations built) {
    double probability = saved.json().asDouble(1);
    if (probability > 0 && probability < 1) {
      ObjectNode sampler =
          Dsl.of("random_sampler", Json.object().put("probability", probability).put("seed", 0));
      if (!built.top.isEmpty()) {
        sampler.set("aggs", built.top.deepCopy());
      }
      built.top.removeAll().set("sampling", sampler);
      built.countsHits = false;
      built.presented.put(
          "sampling",
          PanelAggregation.of(
              "Sampling",
              need ->
                  new AccuracyControl.Fix(
                      "In the layer's settings, set Sampling to 100%.",
                      need.options(), ExportEdit.number(saved, 1))));
    }
  }

  private DataView dataView(ExportValue layer) {
    Map<String, SavedObject.Reference> references = new HashMap<>(object.references());
    references.putAll(SavedObject.referencesIn(state.at("internalReferences")));
    SavedObject.Reference reference =
        references.get("indexpattern-datasource-layer-" + layer.key());
    String id = reference == null ? layer.at("indexPatternId").text() : reference.id();
    ExportValue adHoc = state.at("adHocDataViews", id);
    return adHoc.exists() ? DataView.of(adHoc) : context.export().dataView(id);
  }
}
