package dev.shardlab.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.lab.Measurement;
import dev.shardlab.report.html.Chart;
import dev.shardlab.report.html.Chart.Unit;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Odds;
import dev.shardlab.trial.Quantile;
import dev.shardlab.trial.Rate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Error against a swept setting. The other variables' combinations get a curve each. */
final class SweepSection {
  private static final int MOST_CURVES = 8;
  private static final String BANDS = ", with 95% intervals";

  /** A value with its band. */
  private record Reading(double value, double low, double high) {
    static Reading of(double value) {
      return new Reading(value, value, value);
    }

    static Reading of(Rate rate) {
      return rate.trials() == 0
          ? of(Double.NaN)
          : new Reading(rate.share(), rate.low(), rate.high());
    }

    /** Where the trials are too few for an upper end, the band stops at the worst of them. */
    static Reading of(Quantile quantile, Odds odds) {
      return new Reading(
          quantile.value(), quantile.low(), Math.min(quantile.high(), odds.worstError()));
    }
  }

  private record Quantity(String name, Function<Measurement, Reading> reading) {}

  private final Outcome.Swept swept;
  private final String across;
  private final List<JsonNode> steps;
  private final Map<String, List<Outcome.Swept.Point>> curves;

  private SweepSection(Outcome.Swept swept) {
    this.swept = swept;
    this.across =
        SweepTable.names(swept).stream()
            .max(
                Comparator.comparing(
                        (String name) ->
                            values(name).size() > 1
                                && values(name).stream().anyMatch(JsonNode::isNumber))
                    .thenComparing(name -> values(name).size()))
            .orElseThrow();
    this.steps = values(across);
    this.curves =
        swept.points().stream()
            .collect(Collectors.groupingBy(this::curveOf, LinkedHashMap::new, Collectors.toList()));
  }

  static Section of(Outcome.Swept swept) {
    List<PageBlock> blocks = new ArrayList<>(new SweepSection(swept).charts());
    blocks.add(PageBlock.Grid.of(SweepTable.table(swept)));
    return new Section(
        "Sweep",
        SweepTable.heading(swept),
        Tone.PLAIN,
        blocks,
        swept.points().stream()
            .flatMap(point -> MeasurementSheets.of(point.measurement(), point.variables()).stream())
            .toList());
  }

  private List<PageBlock> charts() {
    List<Measurement> all = swept.points().stream().map(Outcome.Swept.Point::measurement).toList();
    List<PageBlock> charts = new ArrayList<>();
    if (all.stream().allMatch(one -> one.trials() != null)) {
      if (all.stream()
          .anyMatch(one -> odds(one).right().count() > 0 || odds(one).rightOrder().share() < 1)) {
        charts.add(
            chart(
                "How often the answer is right" + BANDS,
                "Trials",
                Unit.CHANCE,
                new Quantity("Exact", one -> Reading.of(odds(one).right())),
                new Quantity("Right keys in order", one -> Reading.of(odds(one).rightOrder())),
                new Quantity("Right keys", one -> Reading.of(odds(one).rightKeys()))));
      }
      charts.add(
          chart(
              "The largest error in an answer" + BANDS,
              "Error",
              Unit.SHARE,
              new Quantity("Median", one -> Reading.of(odds(one).medianError(), odds(one))),
              new Quantity("1 trial in 100", one -> Reading.of(odds(one).p99Error(), odds(one)))));
    } else {
      charts.add(
          chart(
              "The largest error, in one trial",
              "Error",
              Unit.SHARE,
              new Quantity("Largest error", one -> Reading.of(one.differences().worstError()))));
    }
    if (all.stream().allMatch(one -> one.traffic() != null)) {
      charts.add(
          chart(
              "Traffic between the coordinator and the shards",
              "Kilobytes",
              Unit.NUMBER,
              new Quantity(
                  "Kilobytes", one -> Reading.of(requireNonNull(one.traffic()).bytes() / 1e3))));
    }
    if (curves.size() > MOST_CURVES) {
      charts.add(
          new PageBlock.Note(
              "The charts show "
                  + MOST_CURVES
                  + " of "
                  + Words.count(curves.size(), "curve")
                  + "."));
    }
    return charts;
  }

  /** Several curves leave room for the first quantity only. */
  private Chart chart(String title, String axis, Unit unit, Quantity... quantities) {
    List<Chart.Line> lines =
        curves.size() == 1
            ? List.of(quantities).stream()
                .map(quantity -> line(quantity.name(), swept.points(), quantity))
                .toList()
            : curves.entrySet().stream()
                .limit(MOST_CURVES)
                .map(curve -> line(curve.getKey(), curve.getValue(), quantities[0]))
                .toList();
    return new Chart.Lines(
        title,
        new Chart.Axis(across, Unit.NUMBER, steps.stream().map(SweepTable::label).toList()),
        Chart.Axis.of(curves.size() == 1 ? axis : quantities[0].name(), unit),
        lines,
        List.of());
  }

  private Chart.Line line(String name, List<Outcome.Swept.Point> points, Quantity quantity) {
    List<Chart.Point> drawn = new ArrayList<>();
    for (Outcome.Swept.Point point : points) {
      Reading reading = quantity.reading().apply(point.measurement());
      drawn.add(
          new Chart.Point(
              steps.indexOf(point.variables().path(across)),
              reading.value(),
              reading.low(),
              reading.high()));
    }
    return new Chart.Line(name, drawn);
  }

  private List<JsonNode> values(String variable) {
    return swept.points().stream()
        .map(point -> point.variables().path(variable))
        .distinct()
        .toList();
  }

  private String curveOf(Outcome.Swept.Point point) {
    return point
        .variables()
        .propertyStream()
        .filter(variable -> !variable.getKey().equals(across))
        .map(variable -> variable.getKey() + " " + SweepTable.label(variable.getValue()))
        .collect(Collectors.joining(", "));
  }

  private static Odds odds(Measurement measurement) {
    return requireNonNull(measurement.trials()).whole();
  }
}
