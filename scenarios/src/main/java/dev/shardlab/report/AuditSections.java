package dev.shardlab.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.audit.Audit;
import dev.shardlab.audit.AuditJson;
import dev.shardlab.audit.BeforeAndAfter;
import dev.shardlab.audit.PanelResult;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Measurement;
import dev.shardlab.print.ComparisonTable;
import dev.shardlab.print.TrialsTable;
import dev.shardlab.print.VerdictLine;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.report.html.Sheet;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** An audit's page: a first part that can be sent on by itself, then a section for each panel. */
final class AuditSections {
  private static final int WORST_SHOWN = 3;

  private AuditSections() {}

  /** The name of the dashboard, or of the first if there are several. */
  static String title(Audit audit) {
    List<String> names = audit.panels().stream().map(Panel::dashboard).distinct().toList();
    return names.isEmpty()
        ? "Audit"
        : names.get(0)
            + (names.size() == 1 ? "" : " and " + Words.number(names.size() - 1) + " more");
  }

  /**
   * @param dataNotes how the data was read, which the first part has no room for
   */
  static List<Section> of(Audit audit, List<String> dataNotes, boolean everyRow) {
    List<Section> sections = new ArrayList<>(List.of(firstPage(audit)));
    sections.add(
        new Section(
            "All panels",
            AuditText.summary(audit),
            Tone.PLAIN,
            List.of(PageBlock.Grid.of(AuditText.overview(audit, false))),
            List.of(sheet(audit))));
    audit.results().forEach(result -> sections.add(panel(result, everyRow)));
    if (!audit.uncached().isEmpty()) {
      sections.add(CacheMissText.section(audit));
    }
    if (!dataNotes.isEmpty()) {
      sections.add(
          new Section(
              "Data",
              "How the data was read",
              Tone.PLAIN,
              dataNotes.stream().<PageBlock>map(PageBlock.Note::new).toList(),
              List.of()));
    }
    return sections;
  }

  private static Section firstPage(Audit audit) {
    long wrong = audit.count(Verdict.Kind.WRONG);
    double tolerance =
        audit.results().stream()
            .mapToDouble(result -> result.measurement().tolerance())
            .findFirst()
            .orElse(0);
    List<PageBlock> blocks = new ArrayList<>();
    blocks.add(
        new PageBlock.Figures(
            List.of(
                figure(
                    audit,
                    "Wrong",
                    Verdict.Kind.WRONG,
                    "a row or a number misleads",
                    Tone.of(wrong == 0)),
                figure(
                    audit,
                    "Close",
                    Verdict.Kind.CLOSE,
                    "within " + Words.percent(tolerance) + " of the truth",
                    Tone.PLAIN),
                figure(audit, "Right", Verdict.Kind.RIGHT, "every number is exact", Tone.PLAIN),
                figure(
                    audit,
                    "Unchecked",
                    Verdict.Kind.UNCHECKED,
                    "could not be checked",
                    Tone.PLAIN))));
    for (PanelResult result : audit.results().subList(0, (int) Math.min(WORST_SHOWN, wrong))) {
      blocks.add(new PageBlock.Heading(result.panel().title()));
      blocks.add(new PageBlock.Lead(VerdictLine.details(result.measurement())));
      Stream.ofNullable(PanelChart.of(result.measurement())).forEach(blocks::add);
      AuditText.causeAndFix(result).forEach(line -> blocks.add(new PageBlock.Note(line)));
    }
    Tone tone =
        wrong > 0 ? Tone.BAD : audit.count(Verdict.Kind.UNCHECKED) == 0 ? Tone.GOOD : Tone.PLAIN;
    return new Section("Summary", AuditText.headline(audit), tone, blocks, List.of());
  }

  private static PageBlock.Figure figure(
      Audit audit, String label, Verdict.Kind kind, String detail, Tone tone) {
    return new PageBlock.Figure(label, Words.number((double) audit.count(kind)), detail, tone);
  }

  private static Section panel(PanelResult result, boolean everyRow) {
    Measurement measurement = result.measurement();
    List<PageBlock> blocks =
        new ArrayList<>(List.of(new PageBlock.Lead(VerdictLine.of(measurement))));
    AuditText.causeAndFix(result).forEach(line -> blocks.add(new PageBlock.Lead(line)));
    Stream.of(
            VerdictLine.causes(measurement).stream(),
            result.notes().stream(),
            result.alerts().stream().flatMap(alert -> AlertText.lines(alert).stream()))
        .flatMap(Function.identity())
        .forEach(line -> blocks.add(new PageBlock.Note(line)));
    for (Comparison comparison : measurement.aggregations()) {
      if (everyRow || !Differences.of(List.of(comparison)).isRight()) {
        blocks.add(new PageBlock.Heading(Words.printable(comparison.outline().name())));
        blocks.add(PageBlock.Grid.of(ComparisonTable.of(comparison, everyRow)));
      }
    }
    Trials trials = measurement.trials();
    if (trials != null) {
      blocks.add(new PageBlock.Heading(TrialsTable.heading(trials)));
      blocks.add(PageBlock.Grid.of(TrialsTable.odds(trials.whole())));
    }
    BeforeAndAfter whatIf = result.whatIf();
    if (whatIf != null) {
      blocks.add(new PageBlock.Heading(ChangeText.heading(whatIf)));
      blocks.addAll(ChangeText.blocks(whatIf, everyRow));
    }
    result
        .searches()
        .forEach(
            search ->
                blocks.add(
                    new PageBlock.Code(
                        "The search" + (search.index().isEmpty() ? "" : " of " + search.index()),
                        JsonReport.pretty(search.body()),
                        false)));
    String title = Words.printable(result.panel().title());
    return new Section(
        result.kind() + " · " + result.panel().kind(),
        title,
        Words.key(title),
        VerdictLine.tone(measurement.verdict()),
        blocks,
        MeasurementSheets.of(measurement, Json.object().put("panel", result.panel().title())));
  }

  private static Sheet sheet(Audit audit) {
    List<String> columns =
        List.of(
            "title",
            "dashboard",
            "kind",
            "count",
            "verdict",
            "reason",
            "worst_error",
            "cause",
            "fix",
            "verdict_if_fixed");
    return new Sheet(
        "panels",
        AuditJson.of(audit)
            .path("panels")
            .valueStream()
            .map(panel -> ((ObjectNode) panel).retain(columns))
            .toList());
  }
}
