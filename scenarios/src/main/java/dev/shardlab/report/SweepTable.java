package dev.shardlab.report;

import dev.shardlab.accuracy.Comparison;
import dev.shardlab.accuracy.Measurement;
import dev.shardlab.accuracy.Verdict;
import dev.shardlab.scenario.Outcome;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A row for each point of a sweep: its variables, and how wrong the answer is there. */
final class SweepTable {
  private static final List<String> MEASURES =
      List.of("Wrong values", "Worst error", "Missing", "Do not belong", "Bound", "Verdict");

  private SweepTable() {}

  static void print(Outcome.Swept swept, PrintWriter out) {
    Outcome.Swept.Point first = swept.points().get(0);
    List<String> names = first.variables().propertyStream().map(Map.Entry::getKey).toList();
    Table table =
        new Table(
            ">".repeat(names.size() + MEASURES.size() - 1) + "<",
            Stream.concat(names.stream(), MEASURES.stream()).toList());
    for (Outcome.Swept.Point point : swept.points()) {
      Stream<String> variables =
          point
              .variables()
              .valueStream()
              .map(
                  value ->
                      value.isNull()
                          ? "default"
                          : Words.key(value.isContainerNode() ? value.toString() : value.asText()));
      table.row(Stream.concat(variables, measures(point.measurement()).stream()).toList());
    }
    out.println(
        swept.index()
            + ": sweep of "
            + Words.list(names)
            + ", as "
            + Words.engine(first.measurement().engine())
            + " answers");
    table.print(out, "  ");
  }

  private static List<String> measures(Measurement measurement) {
    Verdict verdict = measurement.verdict();
    Verdict.Worst worst = verdict.worst();
    List<Comparison.Buckets> lists =
        measurement.aggregations().stream()
            .filter(Comparison.Buckets.class::isInstance)
            .map(Comparison.Buckets.class::cast)
            .toList();
    boolean hasBuckets = !lists.isEmpty() || !verdict.hasRightKeys();
    return List.of(
        Words.number(verdict.wrongValues()) + " of " + Words.number(verdict.values()),
        worst == null
            ? "0"
            : Double.isFinite(worst.value().relativeError())
                ? Words.percent(worst.value().relativeError())
                : "-",
        hasBuckets ? Words.number(verdict.missing()) : "",
        hasBuckets ? Words.number(verdict.intruders()) : "",
        lists.stream()
            .map(Comparison.Buckets::bound)
            .filter(Objects::nonNull)
            .map(Words::bound)
            .collect(Collectors.joining(" / ")),
        verdict.isRight()
            ? "right"
            : !verdict.hasRightKeys()
                ? "wrong buckets"
                : !verdict.hasRightOrder() ? "wrong order" : "wrong values");
  }
}
