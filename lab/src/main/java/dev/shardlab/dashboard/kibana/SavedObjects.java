package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSource;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.dashboard.kibana.SavedObject.Reference;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.InputException;
import dev.shardlab.time.Zones;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The saved objects of one export, or of several files that refer to each other. */
public final class SavedObjects implements PanelSource {
  /** What Kibana shows when a dashboard has no range of its own. */
  private static final String DEFAULT_FROM = "now-15m";

  private static final int NEWEST_KIBANA_8 = 819;
  private static final Pattern VERSION = Pattern.compile("(\\d{1,2})\\.(\\d{1,2})\\..*");
  private static final Pattern GENERATED_ID =
      Pattern.compile("\\p{XDigit}{8}-[-\\p{XDigit}]{27}|AV[-\\w]{18}");
  private static final Set<String> CHARTS =
      Set.of("visualization", "visualization-visbuilder", "lens");
  private static final Pattern WITHOUT_NUMBERS =
      Pattern.compile("(?i)search|discover_session|links|image|.*markdown|.*control");

  private final Map<Reference, SavedObject> objects = new LinkedHashMap<>();
  private final Map<String, DataView> dataViews = new HashMap<>();
  private final IdentityHashMap<DataView, Map<String, ObjectNode>> mappings =
      new IdentityHashMap<>();

  /** Those that the objects and panels were saved with, as 805 for 8.5. */
  private final SortedSet<Integer> versions = new TreeSet<>();

  /** Takes the saved objects among a file's values, and says whether there were any. */
  public boolean add(List<ExportValue> values) {
    boolean found = false;
    for (ExportValue value : values) {
      ExportValue wrapped =
          value.at("objects").or(value.at("saved_objects")).or(value.at("hits", "hits")).or(value);
      for (ExportValue each : wrapped.json().isArray() ? wrapped.list() : List.of(value)) {
        SavedObject object = SavedObject.of(each);
        if (object != null
            && (object.title().length() > 0
                || object.attributes().at("state").exists()
                || CHARTS.contains(object.type()))) {
          found = true;
          objects.put(
              new Reference(
                  object.type(), object.id().isEmpty() ? "#" + objects.size() : object.id()),
              object);
          noteVersions(each, object);
        }
      }
    }
    return found;
  }

  @Override
  public @Nullable Engine engine() {
    if (version() >= 800) {
      return version() >= 900 ? Engine.ES9 : Engine.ES8;
    }
    // Kibana had no saved versions below 6, so those are OpenSearch's.
    SortedSet<Integer> openSearch = versions.headSet(500);
    return openSearch.isEmpty() ? null : openSearch.last() >= 300 ? Engine.OS3 : Engine.OS2;
  }

  /** Those of each dashboard, and then the visualizations that are on none. */
  @Override
  public List<Panel> panels(Viewer viewer) {
    List<Panel> panels = new ArrayList<>();
    Set<Reference> shown = new HashSet<>();
    for (SavedObject dashboard : objects.values()) {
      if (dashboard.type().equals("dashboard")) {
        for (ExportValue panel : dashboard.attributes().at("panelsJSON").list()) {
          panels.add(onDashboard(dashboard, panel, viewer, shown));
        }
      }
    }
    objects.forEach(
        (reference, object) -> {
          if (CHARTS.contains(object.type()) && !shown.contains(reference)) {
            Panel.Builder panel = new Panel.Builder();
            Recurrence.Reloaded range = new Recurrence.Reloaded(DEFAULT_FROM, "now", Duration.ZERO);
            panel.attempt(() -> derive(object, context(viewer, range, List.of(), panel)));
            panels.add(
                panel.build(
                    object.attributes().file().name(),
                    object.title(),
                    kindOf(object),
                    object.attributes().place(),
                    range));
          }
        });
    return panels;
  }

  /** The searches that Kibana's server makes when a browser asks it for a TSVB panel's data. */
  public static void deriveTsvb(ExportValue request, Viewer viewer, Panel.Builder panel) {
    ExportValue time = request.at("timerange");
    TimeRange range =
        viewer.range(
            time.at("min").text(),
            time.at("max").text(),
            Zones.parse(time.at("timezone").text("UTC")));
    SavedObjects none = new SavedObjects();
    PanelContext context =
        new PanelContext(none, viewer, range, none.versionFor(viewer), List.of(request), panel);
    for (ExportValue params : request.at("panels").list()) {
      new Tsvb(context, new SavedObject("visualization", "", params, Map.of()), params).derive();
    }
  }

  SavedObject require(Reference reference) {
    SavedObject object = objects.get(reference);
    if (object == null) {
      throw new InputException(
          "the "
              + reference.type()
              + " ["
              + reference.id()
              + "] is not in the export. Export with related objects, or add its file");
    }
    return object;
  }

  /** The id of one that is not in the export is often its pattern, as with {@code logs-*}. */
  DataView dataView(String id) {
    return dataViews.computeIfAbsent(
        id,
        unused -> {
          SavedObject saved = objects.get(new Reference("index-pattern", id));
          return saved != null
              ? DataView.of(saved.attributes())
              : DataView.unsaved(GENERATED_ID.matcher(id).matches() ? "" : id);
        });
  }

  DataView dataViewTitled(String pattern) {
    return objects.values().stream()
        .filter(object -> object.type().equals("index-pattern") && object.title().equals(pattern))
        .map(object -> dataView(object.id()))
        .findFirst()
        .orElseGet(() -> DataView.unsaved(pattern));
  }

  Map<String, ObjectNode> mappingOf(DataView view) {
    return mappings.computeIfAbsent(view, DataView::mapping);
  }

  private Panel onDashboard(
      SavedObject dashboard, ExportValue saved, Viewer viewer, Set<Reference> shown) {
    ExportValue attributes = dashboard.attributes();
    ExportValue config = saved.at("embeddableConfig");
    boolean restores = attributes.at("timeRestore").flag(true);
    Recurrence.Reloaded range =
        new Recurrence.Reloaded(
            config
                .at("timeRange", "from")
                .text(restores ? attributes.at("timeFrom").text(DEFAULT_FROM) : DEFAULT_FROM),
            config
                .at("timeRange", "to")
                .text(restores ? attributes.at("timeTo").text("now") : "now"),
            Duration.ofMillis(
                attributes.at("refreshInterval", "pause").flag(true)
                    ? 0
                    : Math.max(0, attributes.at("refreshInterval", "value").number(0))));
    String prefix = saved.at("panelIndex").text() + ":";
    Map<String, Reference> references = new HashMap<>(dashboard.references());
    references.putAll(SavedObject.referencesIn(config.at("attributes", "references")));
    dashboard
        .references()
        .forEach(
            (name, reference) -> {
              if (name.startsWith(prefix)) {
                references.put(name.substring(prefix.length()), reference);
              }
            });
    Reference reference =
        references.getOrDefault(
            saved.at("panelRefName").text("savedObjectRef"),
            new Reference(
                saved.at("type").text(), saved.at("id").or(config.at("savedObjectId")).text()));
    ExportValue byValue = config.at("savedVis").or(config.at("attributes"));
    shown.add(reference);
    SavedObject object =
        byValue.exists()
            ? new SavedObject(reference.type(), "", byValue, references)
            : objects.get(reference);
    Panel.Builder panel = new Panel.Builder();
    if (!WITHOUT_NUMBERS.matcher(reference.type()).matches()) {
      List<ExportValue> sources =
          List.of(dashboard.searchSource(), DashboardControls.filters(attributes));
      panel.attempt(
          () -> {
            requireChart(reference.type());
            derive(
                object != null ? object : require(reference),
                context(viewer, range, sources, panel));
          });
    }
    return panel.build(
        dashboard.title(),
        saved.at("title").or(config.at("title")).text(object == null ? "" : object.title()),
        object == null ? reference.type() : kindOf(object),
        attributes.place(),
        range);
  }

  private static void requireChart(String type) {
    if (!CHARTS.contains(type)) {
      throw new InputException(
          "the searches of "
              + type
              + " panels are not derived. Audit a HAR file of the dashboard instead");
    }
  }

  private PanelContext context(
      Viewer viewer, Recurrence.Reloaded range, List<ExportValue> sources, Panel.Builder panel) {
    return new PanelContext(
        this,
        viewer,
        viewer.range(range.from(), range.to(), ZoneOffset.UTC),
        versionFor(viewer),
        sources,
        panel);
  }

  private static void derive(SavedObject object, PanelContext context) {
    if (object.type().equals("lens")) {
      new Lens(context, object).derive();
    } else {
      new Visualization(object).derive(context);
    }
  }

  private static String kindOf(SavedObject object) {
    return object.type().equals("lens")
        ? "Lens"
        : object.type().equals("visualization") ? new Visualization(object).kind() : object.type();
  }

  /** Kibana has the major version of its engine, whichever the export came from. */
  private int versionFor(Viewer viewer) {
    return viewer.engine().major() >= 8 && version() < 800 ? NEWEST_KIBANA_8 : version();
  }

  private int version() {
    return versions.isEmpty() ? 0 : versions.last();
  }

  private void noteVersions(ExportValue saved, SavedObject object) {
    Stream.of(
            Stream.of(saved.at("coreMigrationVersion"), saved.at("typeMigrationVersion")),
            saved.at("migrationVersion").list().stream(),
            object.attributes().at("panelsJSON").list().stream().map(panel -> panel.at("version")))
        .flatMap(Function.identity())
        .map(version -> VERSION.matcher(version.text()))
        .filter(Matcher::matches)
        .forEach(
            version ->
                versions.add(
                    100 * Integer.parseInt(version.group(1)) + Integer.parseInt(version.group(2))));
  }
}
