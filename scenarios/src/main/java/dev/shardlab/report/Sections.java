package dev.shardlab.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import java.util.ArrayList;
import java.util.List;

/** Turns outcomes into the sections of a page: one line for each kind that has a section. */
final class Sections {
  private static final int LONGEST_RESPONSE = 20_000;

  private Sections() {}

  static List<Section> of(List<Outcome> outcomes, boolean everyRow) {
    List<Section> sections = new ArrayList<>();
    List<PageBlock> responses = new ArrayList<>();
    List<Outcome.Checked.Check> checks = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      if (outcome instanceof Outcome.Advised advised) {
        sections.add(AdviceSection.of(advised.advice()));
      } else if (outcome instanceof Outcome.Measured measured) {
        sections.add(MeasurementSection.of(measured, everyRow));
      } else if (outcome instanceof Outcome.Compared compared) {
        sections.add(ChangeText.section(compared.comparison(), everyRow));
      } else if (outcome instanceof Outcome.Alerted alerted) {
        sections.add(AlertText.section(alerted.alerts()));
      } else if (outcome instanceof Outcome.Swept swept) {
        sections.add(SweepSection.of(swept));
      } else if (outcome instanceof Outcome.Explained explained
          && !explained.explanations().isEmpty()) {
        sections.add(ExplanationSection.of(explained.explanations()));
      } else if (outcome instanceof Outcome.Predicted predicted) {
        sections.add(PredictionText.section(predicted));

      } else if (outcome instanceof Outcome.Simulated simulated) {
        sections.add(WorkloadSection.of(simulated.runs()));
      } else if (outcome instanceof Outcome.Answered answered) {
        responses.add(response(answered));
      } else if (outcome instanceof Outcome.Checked checked) {
        checks.addAll(checked.checks());
      }
    }
    if (!responses.isEmpty()) {
      sections.add(
          new Section(
              "Console",
              Words.count(responses.size(), "request"),
              Tone.PLAIN,
              responses,
              List.of()));
    }
    if (!checks.isEmpty()) {
      sections.add(expectations(checks));
    }
    return sections;
  }

  private static PageBlock response(Outcome.Answered answered) {
    JsonNode body = answered.body();
    String text = body.isTextual() ? body.asText() : JsonReport.pretty(body);
    return new PageBlock.Code(
        answered.request().method()
            + " "
            + answered.request().target()
            + " ("
            + answered.status()
            + ")",
        text.length() > LONGEST_RESPONSE
            ? text.substring(0, LONGEST_RESPONSE) + "\n... the rest is in report.json"
            : text,
        false);
  }

  private static Section expectations(List<Outcome.Checked.Check> checks) {
    Table table = new Table("<<<<<", List.of("Line", "Path", "Expected", "Found", ""));
    for (Outcome.Checked.Check check : checks) {
      table.row(
          List.of(
              check.place().toString(),
              check.path(),
              check.expected(),
              check.found(),
              check.passed() ? "holds" : "FAILED"),
          check.passed() ? Tone.PLAIN : Tone.BAD);
    }
    long failures = checks.stream().filter(check -> !check.passed()).count();
    return new Section(
        "Expectations",
        TextReport.expectations(checks.size(), failures),
        Tone.of(failures == 0),
        List.of(PageBlock.Grid.of(table)),
        List.of());
  }
}
