package dev.shardlab.requests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.console.ConsoleScript;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSource;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.dashboard.grafana.GrafanaDashboard;
import dev.shardlab.dashboard.kibana.SavedObjects;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.DataFile;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Progress;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.json.Options;
import dev.shardlab.text.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Recognises each file by its content, and holds what was read from all of them. */
public final class RequestFiles {
  private static final int HEAD_BYTES = 1 << 16;

  private final List<PanelSource> sources = new ArrayList<>();
  private final SavedObjects savedObjects = new SavedObjects();
  private final List<ExportFile> exports = new ArrayList<>();
  private final Set<String> variables = new TreeSet<>();

  /** The one search of a small file, as it is written. */
  public static Snippet onlySearch(TextFile file) {
    RequestFiles files = new RequestFiles();
    files.addText(file.name(), file.text());
    return onlySearch(
        files.panels(Viewer.at(Engine.ES7, Instant.now())), file.name(), "Leave one in it");
  }

  /**
   * The one search that aggregates among these panels.
   *
   * @param remedy what to do if there are several
   */
  public static Snippet onlySearch(List<Panel> panels, String file, String remedy) {
    List<Panel> usable = panels.stream().filter(panel -> !panel.isSkipped()).toList();
    List<Panel> candidates = usable.isEmpty() ? panels : usable;
    List<Snippet> searches =
        candidates.stream()
            .flatMap(panel -> panel.searches().stream().map(search -> search.source(panel.place())))
            .toList();
    if (searches.size() > 1 && !usable.isEmpty()) {
      throw Place.of(file)
          .error(
              "expected one search, found %d: %s. %s"
                  .formatted(
                      searches.size(),
                      Words.some(
                          usable.stream()
                              .map(panel -> InputException.quote(panel.title()))
                              .toList()),
                      remedy));
    }
    if (searches.isEmpty()) {
      if (usable.isEmpty()) {
        throw Place.of(file).error("there is no search in this file");
      }
      String problem = usable.get(0).problems().get(0);
      throw usable
          .get(0)
          .place()
          .error(Character.toLowerCase(problem.charAt(0)) + problem.substring(1));
    }
    return searches.get(0);
  }

  public void add(DataFile file) {
    try (InputStream in = file.open("", Progress.SILENT)) {
      add(file.name(), in);
    } catch (IOException e) {
      throw Place.of(file.name()).error(e);
    }
  }

  /** Logs and HAR files are streamed, so they may have any size. */
  public void add(String name, InputStream content) {
    InputStream in = new BufferedInputStream(content);
    try {
      in.mark(HEAD_BYTES);
      String head = new String(in.readNBytes(HEAD_BYTES), UTF_8).replaceFirst("^\uFEFF", "");
      in.reset();
      if (Har.starts(head)) {
        sources.add(Har.read(name, in));
      } else if (SlowLog.starts(head)) {
        sources.add(SlowLog.read(name, new InputStreamReader(in, UTF_8)));
      } else {
        addText(name, TextFile.readExactly(name, in));
      }
    } catch (IOException e) {
      throw Place.of(name).error(e);
    }
  }

  public List<Panel> panels(Viewer viewer) {
    for (String name : viewer.variables().keySet()) {
      if (!variables.contains(name)) {
        throw new InputException(
            "no dashboard has the variable ["
                + name
                + "]"
                + Options.suggestion(name, variables).replaceFirst("^ ", ": "));
      }
    }
    return sources.stream().flatMap(source -> source.panels(viewer).stream()).toList();
  }

  /** The first engine that a file shows it was made for. */
  public Optional<Engine> engine() {
    return sources.stream().map(PanelSource::engine).filter(Objects::nonNull).findFirst();
  }

  public List<String> notes() {
    return sources.stream().flatMap(source -> source.notes().stream()).toList();
  }

  /** The files that hold dashboards. */
  public List<ExportFile> exports() {
    return List.copyOf(exports);
  }

  private void addText(String name, String text) {
    TextFile file = TextFile.of(name, text);
    if (file.isYaml()
        || !text.replaceFirst("^\uFEFF", "").stripLeading().matches("(?s)[\\[{].*")
        || ConsoleScript.isScript(file)) {
      sources.add(PastedRequests.read(file));
      return;
    }
    ExportFile export = new ExportFile(name, text);
    List<ExportValue> values;
    try {
      values = export.values();
    } catch (InputException notPlainJson) {
      // Console's JSON may have comments and triple quotes, and its reader says more about a typo.
      sources.add(PastedRequests.read(file));
      return;
    }
    List<GrafanaDashboard> dashboards =
        values.stream().map(GrafanaDashboard::of).filter(Objects::nonNull).toList();
    if (savedObjects.add(values)) {
      exports.add(export);
      if (!sources.contains(savedObjects)) {
        sources.add(savedObjects);
      }
    } else if (values.stream().anyMatch(value -> SlowLog.isLine(value.json()))) {
      sources.add(SlowLog.of(name, values));
    } else if (!dashboards.isEmpty()) {
      exports.add(export);
      sources.addAll(dashboards);
      dashboards.forEach(dashboard -> variables.addAll(dashboard.variableNames()));
    } else {
      sources.add(PastedRequests.read(file));
    }
  }
}
