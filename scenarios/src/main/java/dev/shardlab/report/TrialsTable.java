package dev.shardlab.report;

import dev.shardlab.accuracy.trial.Odds;
import dev.shardlab.accuracy.trial.Quantile;
import dev.shardlab.accuracy.trial.Rate;
import dev.shardlab.accuracy.trial.Trials;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** How often an answer was right over many layouts, and how far off it was. */
final class TrialsTable {
  static final List<String> HEADINGS =
      List.of(
          "All right",
          "95% interval",
          "Keys",
          "Order",
          "Median error",
          "p99",
          "Worst",
          "Past bound");

  private TrialsTable() {}

  static void print(Trials trials, PrintWriter out) {
    out.println(heading(trials));
    odds(trials.whole()).print(out, "  ");
    if (trials.parts().size() > 1) {
      out.println();
      parts(trials).print(out, "  ");
    }
  }

  static String heading(Trials trials) {
    return trials.layoutsDiffer()
        ? "Over " + Words.count(trials.count(), "layout") + " " + Words.layout(trials.setup()) + ":"
        : "Over "
            + Words.count(trials.count(), "trial")
            + " of one fixed layout, where only the chance in sketches differs:";
  }

  static Table odds(Odds odds) {
    Table table = new Table("<>>", List.of("", "Measured", "95% interval"));
    BiConsumer<String, Rate> rate =
        (name, value) -> table.row(List.of(name, Words.rate(value), Words.interval(value)));
    rate.accept("All right", odds.right());
    rate.accept("Right keys", odds.rightKeys());
    rate.accept("Right keys in order", odds.rightOrder());
    rate.accept("Right values", odds.rightValues());
    rate.accept("Engine's bound exceeded", odds.boundExceeded());
    table.row(quantile("Largest error, median", odds.medianError()));
    table.row(quantile("Largest error, 99th percentile", odds.p99Error()));
    table.row(List.of("Largest error, worst", Words.relativeError(odds.worstError())));
    return table;
  }

  static Table parts(Trials trials) {
    Table table =
        new Table(
            "<" + ">".repeat(HEADINGS.size()),
            Stream.concat(Stream.of(""), HEADINGS.stream()).toList());
    for (Trials.Part part : trials.parts()) {
      String name = "  ".repeat(part.path().size() - 1) + Words.key(part.outline().name());
      table.row(Stream.concat(Stream.of(name), cells(trials, part.odds()).stream()).toList());
    }
    return table;
  }

  /** One row's worth, under {@link #HEADINGS}. */
  static List<String> cells(Trials trials, Odds odds) {
    return List.of(
        Words.rate(odds.right()),
        trials.layoutsDiffer() ? Words.interval(odds.right()) : "fixed layout",
        Words.rate(odds.rightKeys()),
        Words.rate(odds.rightOrder()),
        Words.relativeError(odds.medianError().value()),
        Words.relativeError(odds.p99Error().value()),
        Words.relativeError(odds.worstError()),
        Words.rate(odds.boundExceeded()));
  }

  private static List<String> quantile(String name, Quantile quantile) {
    return List.of(
        name,
        Words.relativeError(quantile.value()),
        Words.relativeError(quantile.low())
            + (Double.isFinite(quantile.high())
                ? " to " + Words.relativeError(quantile.high())
                : " or more"));
  }
}
