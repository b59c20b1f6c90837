package dev.shardlab.report;

import static java.util.Objects.requireNonNull;

import dev.shardlab.audit.Audit;
import dev.shardlab.audit.BeforeAndAfter;
import dev.shardlab.audit.Diagnosis;
import dev.shardlab.audit.PanelResult;
import dev.shardlab.cause.Cause;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.lab.Measurement;
import dev.shardlab.print.Labels;
import dev.shardlab.print.MeasurementText;
import dev.shardlab.print.VerdictLine;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An audit for the terminal, and the sentences that its page shares. */
final class AuditText {
  private static final String INDENT = "  ";

  private AuditText() {}

  static void print(Audit audit, boolean everyRow, PrintWriter out) {
    notes(audit).forEach(note -> out.println(INDENT + Words.printable(note)));
    if (!audit.results().isEmpty()) {
      out.println();
      overview(audit, true).print(out, INDENT);
    }
    for (PanelResult result : everyRow ? audit.results() : List.<PanelResult>of()) {
      if (!result.measurement().aggregations().isEmpty()) {
        out.println();
        out.println("== " + Words.printable(result.panel().title()));
        MeasurementText.print(result.measurement(), true, out);
      }
    }
    printChanges(audit, everyRow, out);
    if (!audit.uncached().isEmpty()) {
      out.println();
      CacheMissText.print(audit, out);
    }
    out.println();
    out.println(summary(audit));
  }

  static List<String> notes(Audit audit) {
    List<TimeRange> ranges = audit.ranges();
    Stream<String> range =
        ranges.stream()
            .limit(ranges.size() == 1 ? 1 : 0)
            .map(
                only ->
                    "Time range: %s to %s, %s."
                        .formatted(
                            Labels.time(only.from(), only.zone()),
                            Labels.time(only.to(), only.zone()),
                            only.zoneName()));
    return Stream.concat(range, audit.notes().stream()).toList();
  }

  /** Such as "2 of 13 panels are wrong. 1 is close and 10 are right." */
  static String summary(Audit audit) {
    List<String> others =
        Stream.of(Verdict.Kind.UNCHECKED, Verdict.Kind.CLOSE, Verdict.Kind.RIGHT)
            .filter(kind -> audit.count(kind) > 0)
            .map(
                kind ->
                    Words.number((double) audit.count(kind))
                        + (audit.count(kind) == 1 ? " is " : " are ")
                        + kind)
            .toList();
    int skipped = audit.skipped().size();
    return headline(audit)
        + (others.isEmpty() ? "" : " " + Words.sentence(Words.list(others)))
        + (skipped == 0
            ? ""
            : " "
                + Words.number(skipped)
                + " without an aggregation "
                + (skipped == 1 ? "was" : "were")
                + " skipped.");
  }

  static String headline(Audit audit) {
    long wrong = audit.count(Verdict.Kind.WRONG);
    String noun =
        audit.results().stream().allMatch(result -> result.panel().kind().matches("request|.*log"))
            ? "request"
            : "panel";
    if (audit.count(Verdict.Kind.UNCHECKED) == audit.results().size()) {
      return audit.results().isEmpty()
          ? "There is nothing to check."
          : "No " + noun + " could be checked.";
    }
    return Words.number((double) wrong)
        + " of "
        + Words.count(audit.results().size(), noun)
        + (wrong == 1 ? " is" : " are")
        + " wrong.";
  }

  /** A row for each panel. A column that no panel fills is left out. */
  static Table overview(Audit audit, boolean withDetails) {
    boolean severalDashboards =
        audit.results().stream().map(result -> result.panel().dashboard()).distinct().count() > 1;
    Table table =
        new Table("<>><<", List.of("Verdict", "Worst error", "Searches", "Panel", "From"));
    for (PanelResult result : audit.results()) {
      Panel panel = result.panel();
      table.row(
          List.of(
              result.kind().toString(),
              worstError(result.measurement()),
              panel.recurrence() instanceof Recurrence.Recorded log
                  ? Words.number((double) log.searches())
                  : "",
              Words.printable(panel.title()),
              panel.kind().matches("request|.*log")
                  ? Words.printable(panel.place().toString())
                  : severalDashboards ? Words.key(panel.dashboard()) : ""),
          result.kind() == Verdict.Kind.WRONG ? Tone.BAD : Tone.PLAIN);
      if (withDetails) {
        details(result).forEach(line -> table.text(INDENT + INDENT + Words.printable(line)));
      }
    }
    return table;
  }

  static String worstError(Measurement measurement) {
    Differences differences = measurement.differences();
    if (measurement.verdict().kind() == Verdict.Kind.UNCHECKED || measurement.verdict().isRight()) {
      return measurement.verdict().isRight() ? "0" : "-";
    }
    if (differences.wrongValues() == 0) {
      return differences.hasRightKeys() ? "order" : "buckets";
    }
    return Labels.relativeError(differences.worstError());
  }

  static List<String> causeAndFix(PanelResult result) {
    Diagnosis diagnosis = result.diagnosis();
    List<String> lines = new ArrayList<>();
    diagnosis.causes().forEach(cause -> lines.add("Cause: " + cause));
    diagnosis.fixTexts().forEach(fix -> lines.add("Fix: " + fix));
    if (diagnosis.fixed() == Verdict.Kind.WRONG) {
      lines.add("With that, some of it is still wrong.");
    }
    return lines;
  }

  private static List<String> details(PanelResult result) {
    Measurement measurement = result.measurement();
    List<String> lines = new ArrayList<>();
    if (!measurement.verdict().isRightOrClose()) {
      lines.add(VerdictLine.details(measurement));
    }
    lines.addAll(causeAndFix(result));
    // Grafana's default order gives the last terms of the alphabet, which is exact and still
    // misleads. A constant_keyword has no diagnosis.
    measurement.causes().found().stream()
        .filter(
            cause ->
                cause.kind() == Cause.Kind.ORDER_BY_KEY
                    || cause.kind() == Cause.Kind.CONSTANT_KEYWORD)
        .map(Cause::sentence)
        .forEach(lines::add);
    Trials trials = measurement.trials();
    if (trials != null) {
      lines.add(
          "Exact in "
              + Labels.rate(trials.whole().right())
              + " of "
              + Words.count(trials.count(), "trial")
              + ".");
    }
    lines.addAll(result.notes());
    result.alerts().forEach(alert -> lines.addAll(AlertText.lines(alert)));
    return lines;
  }

  private static void printChanges(Audit audit, boolean everyRow, PrintWriter out) {
    BeforeAndAfter any = audit.results().isEmpty() ? null : audit.results().get(0).whatIf();
    if (any == null) {
      return;
    }
    out.println();
    out.println(ChangeText.heading(any));
    List<PanelResult> changed =
        audit.results().stream()
            .filter(result -> ChangeText.differs(requireNonNull(result.whatIf())))
            .toList();
    for (PanelResult result : changed) {
      out.println(INDENT + Words.printable(result.panel().title()));
      ChangeText.print(requireNonNull(result.whatIf()), everyRow, INDENT + INDENT, out);
    }
    int same = audit.results().size() - changed.size();
    if (same > 0) {
      out.println(
          INDENT
              + "No number changes in "
              + (changed.isEmpty()
                  ? "any panel."
                  : "the other " + Words.count(same, "panel") + "."));
    }
  }
}
