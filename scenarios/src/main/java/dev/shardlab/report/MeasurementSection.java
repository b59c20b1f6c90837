package dev.shardlab.report;

import dev.shardlab.json.Json;
import dev.shardlab.lab.Measurement;
import dev.shardlab.print.ComparisonTable;
import dev.shardlab.print.Labels;
import dev.shardlab.print.MeasurementText;
import dev.shardlab.print.TrialsTable;
import dev.shardlab.print.VerdictLine;
import dev.shardlab.report.html.Chart;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.PageBlock.Figure;
import dev.shardlab.report.html.Section;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.search.Traffic;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Odds;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reported against true, for the page. */
final class MeasurementSection {
  private static final int MOST_BARS = 20;
  private static final int MOST_MISSING_BARS = 10;

  private MeasurementSection() {}

  static Section of(Outcome.Measured measured, boolean everyRow) {
    Measurement measurement = measured.measurement();
    ImaginedCluster setup = measurement.setup();
    List<PageBlock> blocks = new ArrayList<>();
    VerdictLine.causes(measurement).forEach(line -> blocks.add(new PageBlock.Note(line)));
    blocks.add(
        new PageBlock.Note(
            MeasurementText.heading(measured.index(), measurement)
                + (setup == null ? "" : ", in one trial " + Labels.layout(setup))
                + "."));
    Traffic traffic = measurement.traffic();
    if (traffic != null) {
      blocks.add(new PageBlock.Note(MeasurementText.cost(traffic)));
    }
    for (Comparison comparison : measurement.aggregations()) {
      blocks.add(new PageBlock.Heading(ComparisonTable.title(comparison.outline())));
      if (comparison instanceof Comparison.Buckets list && list.reported().size() > 1) {
        blocks.add(bars(list));
      }
      blocks.add(PageBlock.Grid.of(ComparisonTable.of(comparison, everyRow)));
    }
    Trials trials = measurement.trials();
    if (trials != null) {
      blocks.add(new PageBlock.Heading(TrialsTable.heading(trials)));
      blocks.add(figures(trials.whole()));
      trials.assumptions().forEach(sentence -> blocks.add(new PageBlock.Note(sentence)));
      if (trials.parts().size() > 1) {
        blocks.add(PageBlock.Grid.of(TrialsTable.parts(trials)));
      }
    }
    return new Section(
        "Reported against true",
        VerdictLine.of(measurement),
        VerdictLine.tone(measurement.verdict()),
        blocks,
        MeasurementSheets.of(measurement, Json.object()));
  }

  private static Chart bars(Comparison.Buckets list) {
    List<Comparison.Row> rows =
        Stream.concat(
                list.reported().stream().limit(MOST_BARS),
                list.missing().stream().limit(MOST_MISSING_BARS))
            .toList();
    return new Chart.Bars(
        "Documents in "
            + (list.reported().size() > MOST_BARS
                ? "the first " + MOST_BARS + " buckets"
                : "each bucket")
            + (list.missing().isEmpty() ? "" : ", with the missing ones last"),
        rows.stream().map(row -> Words.key(row.key())).toList(),
        List.of(
            new Chart.Series(
                "Reported", Tone.PLAIN, rows.stream().map(row -> row.count().reported()).toList()),
            new Chart.Series(
                "True", Tone.PLAIN, rows.stream().map(row -> row.count().truth()).toList())));
  }

  private static PageBlock figures(Odds odds) {
    return new PageBlock.Figures(
        List.of(
            figure("Exact", odds.right(), Tone.of(odds.right().share() == 1)),
            figure("Close", odds.close(), Tone.PLAIN),
            figure("Right keys in order", odds.rightOrder(), Tone.PLAIN),
            figure("Right keys", odds.rightKeys(), Tone.PLAIN),
            new Figure(
                "Largest error, median",
                Labels.relativeError(odds.medianError().value()),
                "1 trial in 100: "
                    + Labels.relativeError(odds.p99Error().value())
                    + "; worst: "
                    + Labels.relativeError(odds.worstError()),
                Tone.PLAIN),
            figure(
                "Engine's bound exceeded",
                odds.boundExceeded(),
                odds.boundExceeded().count() > 0 ? Tone.BAD : Tone.PLAIN)));
  }

  private static Figure figure(String label, Rate rate, Tone tone) {
    return new Figure(
        label,
        Labels.rate(rate),
        rate.trials() == 0 ? "nothing to compare" : "95% interval: " + Labels.interval(rate),
        tone);
  }
}
