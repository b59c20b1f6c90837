package dev.shardlab.audit;

import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.ExportEdit;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.engine.Engine;
import dev.shardlab.truth.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The audit of some files on some data.
 *
 * @param results worst first
 * @param panels all, in the files' order, with those that were skipped
 * @param notes sentences about the files, and about panels that match nothing
 */
public record Audit(
    Instant date,
    Engine engine,
    List<PanelResult> results,
    List<Panel> panels,
    List<String> notes) {
  /** A panel whose searches the request cache cannot serve. */
  public record Uncached(Panel panel, CacheMiss miss) {}

  public long count(Verdict.Kind kind) {
    return results.stream().filter(result -> result.kind() == kind).count();
  }

  public List<Panel> skipped() {
    return panels.stream().filter(Panel::isSkipped).toList();
  }

  /** Searches that only list documents count here too. */
  public List<Uncached> uncached() {
    return panels.stream()
        .flatMap(
            panel -> Stream.ofNullable(CacheMiss.of(panel)).map(miss -> new Uncached(panel, miss)))
        .toList();
  }

  /** The different time ranges of the panels. */
  public List<TimeRange> ranges() {
    return results.stream()
        .flatMap(result -> result.searches().stream())
        .map(PanelSearch::time)
        .filter(Objects::nonNull)
        .map(PanelSearch.TimeFilter::range)
        .distinct()
        .toList();
  }

  /** The changes to one export that cure its panels. */
  public List<ExportEdit> editsOf(ExportFile export) {
    return results.stream()
        .flatMap(result -> result.diagnosis().fixes().stream())
        .map(AccuracyControl.Fix::edit)
        .filter(edit -> edit != null && edit.target().file().equals(export))
        .toList();
  }
}
