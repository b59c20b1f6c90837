package dev.shardlab.cli;

import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.InputException;
import dev.shardlab.question.Question;
import dev.shardlab.requests.RequestFiles;
import dev.shardlab.text.Words;
import dev.shardlab.time.Zones;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a dashboard is viewed, and which of a file's panels or requests are meant. */
final class PanelOptions {
  @Option(
      names = "--from",
      paramLabel = "TIME",
      description =
          "The start of the time range, such as 2026-03-01 or now-7d. Default: the saved one.")
  @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "Its end. A date means the start of that day.")
  @Nullable String to;

  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "A value for one of Grafana's variables. Repeat it for several.")
  List<String> variables = new ArrayList<>();

  @Option(
      names = "--panel",
      paramLabel = "TITLE",
      description =
          "Only the panels or requests with this title, or with this text in it. May be repeated.")
  List<String> titles = new ArrayList<>();

  Viewer viewer(Engine engine, Instant now, @Nullable String zone) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (String variable : variables) {
      String[] nameAndValue = variable.split("=", 2);
      if (nameAndValue.length < 2) {
        throw new InputException("--var takes NAME=VALUE, not " + InputException.quote(variable));
      }
      values
          .computeIfAbsent(nameAndValue[0].replaceFirst("^\\$", ""), name -> new ArrayList<>())
          .add(nameAndValue[1]);
    }
    Viewer viewer =
        new Viewer(
            engine,
            now,
            from,
            to,
            zone == null ? null : Zones.parse(zone),
            values,
            Viewer.Extents.UNKNOWN);
    // A typo here is the user's to mend, and no fault of any panel.
    viewer.range("0001-01-02", "9999-12-30", ZoneOffset.UTC);
    return viewer;
  }

  Question onlySearch(RequestFiles files, Viewer viewer, Path file) {
    return new Question(
        RequestFiles.onlySearch(
            choose(files.panels(viewer)),
            file.toString(),
            "Choose one with --panel TITLE, or run shardlab audit"));
  }

  List<Panel> choose(List<Panel> panels) {
    Set<Panel> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (String title : titles) {
      List<Panel> same =
          panels.stream().filter(panel -> panel.title().equalsIgnoreCase(title)).toList();
      List<Panel> found =
          same.isEmpty()
              ? panels.stream()
                  .filter(
                      panel ->
                          panel
                              .title()
                              .toLowerCase(Locale.ROOT)
                              .contains(title.toLowerCase(Locale.ROOT)))
                  .toList()
              : same;
      if (found.isEmpty()) {
        throw new InputException(
            "no panel has "
                + InputException.quote(title)
                + " in its title. There is "
                + Words.some(
                    panels.stream().map(panel -> InputException.quote(panel.title())).toList()));
      }
      chosen.addAll(found);
    }
    return titles.isEmpty() ? panels : panels.stream().filter(chosen::contains).toList();
  }
}
