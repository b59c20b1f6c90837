package dev.shardlab.cli;

import dev.shardlab.audit.Alert;
import dev.shardlab.audit.AlertRule;
import dev.shardlab.audit.Alerts;
import dev.shardlab.audit.Auditor;
import dev.shardlab.audit.BeforeAndAfter;
import dev.shardlab.audit.ClusterChange;
import dev.shardlab.audit.SearchTarget;
import dev.shardlab.lab.Measurement;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code measure} and {@code audit} both ask of an answer. */
final class JudgingOptions {
  @Option(
      names = "--trials",
      paramLabel = "N",
      description =
          "Also spread the documents anew so many times, and show how often the answer is right.")
  @Nullable Integer trials;

  @Option(
      names = "--tolerance",
      paramLabel = "SHARE",
      description = "The relative error up to which an answer is close. Default: 0.01.")
  double tolerance = Verdict.DEFAULT_TOLERANCE;

  @Option(
      names = "--what-if",
      paramLabel = "SETTINGS",
      description =
          "Also show what changes on another cluster, such as engine=es8,shards=30. It takes layout, segments, cores and reduce too.")
  @Nullable String whatIf;

  @Option(
      names = "--alert",
      paramLabel = "RULE",
      description =
          "Count the false and missed alarms of a threshold, such as 'latency.99 > 500'. May be repeated.")
  List<String> alerts = new ArrayList<>();

  @Option(
      names = "--check",
      description = "Exit with status 1 unless every verdict is right or close.")
  boolean check;

  @Option(names = "--allow-unchecked", description = "Let --check pass what could not be checked.")
  boolean allowsUnchecked;

  @Option(names = "--all", description = "Print every row of every list.")
  boolean everyRow;

  @Nullable ClusterChange change() {
    return whatIf == null ? null : ClusterChange.parse(whatIf);
  }

  List<AlertRule> rules() {
    return alerts.stream().map(AlertRule::parse).toList();
  }

  /** A real cluster gets no trials that were not asked for. */
  @Nullable Integer alertTrials(boolean isFile) {
    return trials == null && isFile ? Integer.valueOf(Auditor.ALERT_TRIALS) : trials;
  }

  WhatIf changed(WhatIf whatIf) {
    ClusterChange change = change();
    return change == null ? whatIf : change.applyTo(whatIf);
  }

  /** What is shown after one search's measurement: its alerts, and the same on another cluster. */
  List<Outcome> besides(
      Measurement measurement, SearchTarget target, Question question, boolean isFile) {
    List<Outcome> outcomes = new ArrayList<>();
    Alerts checker =
        new Alerts(
            target.with(target.whatIf().withTrials(alertTrials(isFile))),
            question,
            measurement,
            Outline::name);
    List<Alert> found = new ArrayList<>(checker.ofSelectors());
    for (AlertRule rule : rules()) {
      if (!found.addAll(checker.of(rule, ""))) {
        throw rule.unmatched(checker.names());
      }
    }
    if (!found.isEmpty()) {
      outcomes.add(new Outcome.Alerted(found));
    }
    ClusterChange change = change();
    if (change != null) {
      outcomes.add(
          new Outcome.Compared(
              BeforeAndAfter.of(
                  change, measurement, target.with(changed(target.whatIf())).measure(question))));
    }
    return outcomes;
  }

  int exitStatus(Stream<Verdict.Kind> verdicts) {
    boolean fails =
        verdicts.anyMatch(
            kind ->
                kind == Verdict.Kind.WRONG || (kind == Verdict.Kind.UNCHECKED && !allowsUnchecked));
    return check && fails ? Main.FAILED_EXPECTATION : 0;
  }
}
