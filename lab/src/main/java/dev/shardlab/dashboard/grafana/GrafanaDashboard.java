package dev.shardlab.dashboard.grafana;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSource;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.engine.Engine;
import dev.shardlab.time.Zones;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dashboard's JSON model, in any of its schemas. */
public final class GrafanaDashboard implements PanelSource {
  private static final String DEFAULT_FROM = "now-6h";

  /** A panel draws a point for each pixel. This is a column of a full HD screen's 24. */
  private static final int PIXELS_A_COLUMN = 80;

  static final int MOST_PANELS = 10_000;

  private final ExportValue model;

  private GrafanaDashboard(ExportValue model) {
    this.model = model;
  }

  /** Null unless the value is a dashboard, one panel, or the queries of one. */
  public static @Nullable GrafanaDashboard of(ExportValue value) {
    ExportValue model =
        Stream.of(value.at("dashboard"), value.at("spec"))
            .filter(inner -> inner.json().isObject())
            .findFirst()
            .orElse(value);
    boolean isDashboard =
        Stream.of("panels", "rows", "elements", "targets")
            .anyMatch(key -> model.at(key).json().isContainerNode());
    return isDashboard || model.json().has("bucketAggs") || model.json().path(0).has("bucketAggs")
        ? new GrafanaDashboard(model)
        : null;
  }

  /** The searches for a browser's call of {@code /api/ds/query}, whose variables are expanded. */
  public static void deriveQueries(ExportValue request, Viewer viewer, Panel.Builder panel) {
    TimeRange range =
        viewer.range(
            request.at("from").text(DEFAULT_FROM), request.at("to").text("now"), ZoneOffset.UTC);
    derive(
        request.at("queries").list(),
        request,
        range,
        viewer,
        TemplateVariables.of(List.of(), viewer.variables()),
        panel);
  }

  /** The names that {@code --var} can set. */
  public List<String> variableNames() {
    return definitions().stream().map(variable -> variable.at("name").text()).toList();
  }

  @Override
  public @Nullable Engine engine() {
    return model.json().findValues("datasource").stream()
            .anyMatch(source -> source.path("type").asText().contains("opensearch"))
        ? Engine.OS2
        : null;
  }

  @Override
  public List<Panel> panels(Viewer viewer) {
    List<Panel> panels = new ArrayList<>();
    TemplateVariables variables = TemplateVariables.of(definitions(), viewer.variables());
    List<ExportValue> listed =
        Stream.of("rows", "panels", "elements")
            .flatMap(key -> model.at(key).list().stream())
            .toList();
    addAll(
        listed.isEmpty() && !model.at("schemaVersion").exists() ? List.of(model) : listed,
        viewer,
        variables,
        panels);
    return panels;
  }

  /** An open row is followed by its panels, and a collapsed one holds them. */
  private void addAll(
      List<ExportValue> listed, Viewer viewer, TemplateVariables variables, List<Panel> panels) {
    List<TemplateVariables> inRow = List.of(variables);
    for (ExportValue saved : listed) {
      if (saved.at("type").text().equals("row") || saved.at("panels").json().isArray()) {
        inRow = repeats(saved, variables);
        for (TemplateVariables each : inRow) {
          saved.at("panels").list().forEach(inner -> add(inner, viewer, each, panels));
        }
      } else {
        inRow.forEach(each -> add(saved, viewer, each, panels));
      }
    }
  }

  private void add(
      ExportValue listed, Viewer viewer, TemplateVariables variables, List<Panel> panels) {
    if (listed.at("repeatPanelId").exists()) {
      return; // Older versions save the copies of a repeated panel.
    }
    ExportValue own = listed.at("spec").or(listed);
    ExportValue library = own.at("libraryPanel");
    ExportValue saved = library.exists() ? libraryModel(library.at("uid").text()).or(own) : own;
    for (TemplateVariables each : repeats(saved, variables)) {
      if (panels.size() == MOST_PANELS) {
        throw model
            .place()
            .error(
                "with its repeats, this dashboard has over 10,000 panels. Choose values with --var");
      }
      Panel.Builder panel = new Panel.Builder();
      Recurrence.Reloaded range = savedRange(saved, each);
      if (library.exists() && !saved.at("targets").exists()) {
        panel.problem(
            "the library panel is not in the export. Export the dashboard for sharing externally");
      }
      panel.attempt(
          () ->
              derive(
                  queriesOf(saved),
                  saved.at("data", "spec", "queryOptions").or(saved),
                  range(saved, range, viewer, each),
                  viewer,
                  each,
                  panel));
      panels.add(
          panel.build(
              model.at("title").text(model.file().name()),
              each.inTitle(saved.at("title").or(library.at("name")).text()),
              "Grafana",
              model.place(),
              range));
    }
  }

  private static void derive(
      List<ExportValue> queries,
      ExportValue options,
      TimeRange range,
      Viewer viewer,
      TemplateVariables variables,
      Panel.Builder panel) {
    for (ExportValue query : queries) {
      String source = query.at("datasource", "type").or(options.at("datasource", "type")).text();
      boolean isOurs =
          (source.isEmpty() || source.equals("datasource"))
              ? query.at("bucketAggs").exists()
              : source.matches(".*(elasticsearch|opensearch|open-distro).*|\\$.*");
      if (isOurs && !query.at("hide").flag(false)) {
        panel.attempt(
            () -> {
              String least =
                  variables.expand(options.at("interval").text(), "raw").replaceFirst("^[<>]", "");
              QueryModel.Frame frame =
                  new QueryModel.Frame(
                      viewer.engine(),
                      range,
                      query
                          .at("maxDataPoints")
                          .or(options.at("maxDataPoints"))
                          .number(PIXELS_A_COLUMN * options.at("gridPos", "w").number(12)),
                      least.isEmpty() || least.contains("auto")
                          ? 0
                          : TimeSpan.parse(least).millis(),
                      source.contains("opensearch"));
              new QueryModel(query, frame, variables).derive(panel);
            });
      }
    }
  }

  private List<ExportValue> queriesOf(ExportValue panel) {
    if (panel.json().isArray() || panel.json().has("bucketAggs")) {
      return panel.json().isArray() ? panel.list() : List.of(panel);
    }
    return Stream.concat(
            panel.at("targets").list().stream(),
            panel.at("data", "spec", "queries").list().stream()
                .filter(query -> !query.at("spec", "hidden").flag(false))
                .map(query -> query.at("spec", "query", "spec")))
        .toList();
  }

  private Recurrence.Reloaded savedRange(ExportValue panel, TemplateVariables variables) {
    ExportValue time = model.at("time").or(model.at("timeSettings"));
    String own = variables.inTitle(panel.at("timeFrom").text());
    String refresh = model.at("refresh").or(time.at("autoRefresh")).text();
    return new Recurrence.Reloaded(
        own.isEmpty()
            ? time.at("from").text(DEFAULT_FROM)
            : own.startsWith("now") ? own : "now-" + own,
        own.isEmpty() ? time.at("to").text("now") : "now",
        Duration.ofMillis(
            refresh.matches("[1-9]\\d{0,5}[smhd]") ? TimeSpan.parse(refresh).millis() : 0));
  }

  private TimeRange range(
      ExportValue panel, Recurrence.Reloaded saved, Viewer viewer, TemplateVariables variables) {
    String zone = model.at("timezone").or(model.at("timeSettings", "timezone")).text("utc");
    TimeRange range =
        viewer.range(
            saved.from(),
            saved.to(),
            zone.matches("(?i)utc|browser") ? ZoneOffset.UTC : Zones.parse(zone));
    String shift = variables.expand(panel.at("timeShift").text(), "raw").replaceFirst("/.*", "");
    return shift.isEmpty() || shift.matches("0+\\D*")
        ? range
        : range.earlierBy(TimeSpan.parse(shift).millis());
  }

  private static List<TemplateVariables> repeats(ExportValue saved, TemplateVariables variables) {
    String name = saved.at("repeat").text();
    List<String> values = variables.valuesOf(name);
    return values.isEmpty()
        ? List.of(variables)
        : values.stream().map(value -> variables.with(name, value)).toList();
  }

  private ExportValue libraryModel(String uid) {
    return model.at("__elements").list().stream()
        .filter(element -> element.at("uid").text().equals(uid))
        .findFirst()
        .orElse(model.at("__elements", uid))
        .at("model");
  }

  /** The newest schema has a variable's type in the name of its kind. */
  private List<ExportValue> definitions() {
    return Stream.concat(
            model.at("templating", "list").list().stream(),
            model.at("variables").list().stream()
                .filter(variable -> variable.at("spec").json().isObject())
                .map(
                    variable -> {
                      String kind =
                          variable
                              .at("kind")
                              .text()
                              .replace("TextVariable", "Textbox")
                              .replace("Variable", "")
                              .toLowerCase(Locale.ROOT);
                      ObjectNode definition = variable.at("spec").json().deepCopy();
                      return ExportValue.detached(definition.put("type", kind), variable.place());
                    }))
        .toList();
  }
}
