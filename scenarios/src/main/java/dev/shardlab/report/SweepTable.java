package dev.shardlab.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.lab.Measurement;
import dev.shardlab.print.Labels;
import dev.shardlab.print.TrialsTable;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.search.Traffic;
import dev.shardlab.text.Table;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A row for each point of a sweep: its variables, and how wrong the answer is there. */
final class SweepTable {
  private static final List<String> MEASURES =
      List.of("Wrong values", "Worst error", "Missing", "Do not belong", "Bound", "Verdict");

  private SweepTable() {}

  static void print(Outcome.Swept swept, PrintWriter out) {
    out.println(heading(swept));
    table(swept).print(out, "  ");
  }

  static String heading(Outcome.Swept swept) {
    List<String> engines =
        swept.points().stream()
            .map(point -> Labels.engine(point.measurement().engine()))
            .distinct()
            .toList();
    List<Integer> counts =
        swept.points().stream()
            .map(point -> point.measurement().trials())
            .filter(Objects::nonNull)
            .map(Trials::count)
            .distinct()
            .toList();
    return swept.index()
        + ": sweep of "
        + Words.list(names(swept))
        + (counts.size() == 1 ? ", " + Words.count(counts.get(0), "trial") + " each" : "")
        + (engines.size() == 1 ? ", as " + engines.get(0) + " answers" : "");
  }

  /** With trials at every point, their odds take the place of the one layout's faults. */
  static Table table(Outcome.Swept swept) {
    boolean tried = swept.points().stream().allMatch(point -> point.measurement().trials() != null);
    List<String> headings = new ArrayList<>(names(swept));
    headings.addAll(List.of("Rounds", "Bytes"));
    headings.addAll(tried ? TrialsTable.HEADINGS : MEASURES);
    Table table = new Table(">".repeat(headings.size() - 1) + (tried ? ">" : "<"), headings);
    for (Outcome.Swept.Point point : swept.points()) {
      List<String> cells = new ArrayList<>();
      point.variables().forEach(value -> cells.add(label(value)));
      Traffic traffic = point.measurement().traffic();
      cells.add(traffic == null ? "" : Words.number(traffic.rounds()));
      cells.add(traffic == null ? "" : Words.number((double) traffic.bytes()));
      Trials trials = point.measurement().trials();
      cells.addAll(
          tried && trials != null
              ? TrialsTable.cells(trials, trials.whole())
              : measures(point.measurement()));
      table.row(cells);
    }
    return table;
  }

  static String label(JsonNode value) {
    return value.isNull()
        ? "default"
        : Words.key(value.isContainerNode() ? value.toString() : value.asText());
  }

  static List<String> names(Outcome.Swept swept) {
    return swept.points().get(0).variables().propertyStream().map(Map.Entry::getKey).toList();
  }

  private static List<String> measures(Measurement measurement) {
    Differences differences = measurement.differences();

    List<Comparison.Buckets> lists =
        measurement.aggregations().stream()
            .filter(Comparison.Buckets.class::isInstance)
            .map(Comparison.Buckets.class::cast)
            .toList();
    boolean hasBuckets = !lists.isEmpty() || !differences.hasRightKeys();
    return List.of(
        Words.number(differences.wrongValues()) + " of " + Words.number(differences.values()),
        Double.isFinite(differences.worstError())
            ? Labels.relativeError(differences.worstError())
            : "-",
        hasBuckets ? Words.number(differences.missing()) : "",
        hasBuckets ? Words.number(differences.intruders()) : "",
        lists.stream()
            .map(Comparison.Buckets::bound)
            .filter(Objects::nonNull)
            .map(Labels::bound)
            .collect(Collectors.joining(" / ")),
        measurement.verdict().kind() != Verdict.Kind.WRONG || measurement.verdict().reason() != null
            ? measurement.verdict().kind().toString()
            : !differences.hasRightKeys()
                ? "wrong buckets"
                : !differences.hasRightOrder() ? "wrong order" : "wrong values");
  }
}
