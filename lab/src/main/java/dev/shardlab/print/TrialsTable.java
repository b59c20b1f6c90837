package dev.shardlab.print;

import dev.shardlab.text.Table;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Odds;
import dev.shardlab.trial.Quantile;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.Trials;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** How often an answer was right over many trials, and how far off it was. */
public final class TrialsTable {
  public static final List<String> HEADINGS =
      List.of(
          "Exact",
          "95% interval",
          "Close",
          "Keys",
          "Order",
          "Median error",
          "1 in 100",
          "Worst",
          "Bound exceeded");

  private TrialsTable() {}

  public static void print(Trials trials, PrintWriter out) {
    out.println(heading(trials));
    odds(trials.whole()).print(out, "  ");
    if (trials.parts().size() > 1) {
      out.println();
      parts(trials).print(out, "  ");
    }
    trials
        .assumptions()
        .forEach(
            sentence ->
                Words.wrap(Words.printable(sentence)).forEach(line -> out.println("  " + line)));
  }

  public static String heading(Trials trials) {
    return trials.layoutsDiffer()
        ? "Over " + Words.count(trials.count(), "trial") + " " + Labels.layout(trials.setup()) + ":"
        : "Over "
            + Words.count(trials.count(), "trial")
            + " in which every document keeps its shard, and only the chance in sketches differs:";
  }

  public static Table odds(Odds odds) {
    Table table = new Table("<>>", List.of("", "Measured", "95% interval"));
    BiConsumer<String, Rate> rate =
        (name, value) -> {
          if (value.trials() > 0) {
            table.row(List.of(name, Labels.rate(value), Labels.interval(value)));
          }
        };
    rate.accept("Exact", odds.right());
    rate.accept("Close", odds.close());
    rate.accept("Right keys", odds.rightKeys());
    rate.accept("Right keys in order", odds.rightOrder());
    rate.accept("Right values", odds.rightValues());
    rate.accept("Engine's bound exceeded", odds.boundExceeded());
    table.row(quantile("Largest error, median", odds.medianError()));
    table.row(quantile("Largest error, 1 trial in 100", odds.p99Error()));
    table.row(List.of("Largest error, worst", Labels.relativeError(odds.worstError())));
    return table;
  }

  public static Table parts(Trials trials) {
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
  public static List<String> cells(Trials trials, Odds odds) {
    return List.of(
        Labels.rate(odds.right()),
        trials.layoutsDiffer() ? Labels.interval(odds.right()) : "fixed shards",
        Labels.rate(odds.close()),
        Labels.rate(odds.rightKeys()),
        Labels.rate(odds.rightOrder()),
        Labels.relativeError(odds.medianError().value()),
        Labels.relativeError(odds.p99Error().value()),
        Labels.relativeError(odds.worstError()),
        Labels.rate(odds.boundExceeded()));
  }

  private static List<String> quantile(String name, Quantile quantile) {
    return List.of(
        name,
        Labels.relativeError(quantile.value()),
        Labels.relativeError(quantile.low())
            + (Double.isFinite(quantile.high())
                ? " to " + Labels.relativeError(quantile.high())
                : " or more"));
  }
}
