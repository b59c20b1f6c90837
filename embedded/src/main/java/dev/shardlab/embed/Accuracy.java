package dev.shardlab.embed;

import dev.shardlab.accuracy.Measurement;
import dev.shardlab.accuracy.Question;
import dev.shardlab.accuracy.trial.Odds;
import dev.shardlab.accuracy.trial.Plan;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.input.TextFile;
import dev.shardlab.report.TextReport;
import dev.shardlab.scenario.Outcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** How the aggregations in one answer compare with the truth, at every depth. */
public final class Accuracy {
  private final String index;
  private final Measurement measurement;

  Accuracy(String index, Measurement measurement) {
    this.index = index;
    this.measurement = measurement;
  }

  static Accuracy measure(Shardlab cluster, String index, String search, Plan plan) {
    return new Accuracy(
        index, cluster.withLab(lab -> lab.measure(index, question(search), plan, List.of())));
  }

  static Question question(String search) {
    return new Question(ConsoleScript.body(new TextFile("search", search)));
  }

  static Plan onShards(int shards) {
    return Refusals.translate(() -> new Plan(null, shards, null, null, null, null, null));
  }

  /** Whether the buckets, their order and every value are the true ones. */
  public boolean isExact() {
    return measurement.verdict().isRight();
  }

  /** Whether every list has the true buckets, in whatever order and with whatever values. */
  public boolean hasRightKeys() {
    return measurement.verdict().hasRightKeys();
  }

  /** The largest error in a reported value, as a share of the true value: 0.01 is 1%. */
  public double worstError() {
    return Odds.errorOf(measurement.verdict());
  }

  /** The table of reported against true values. */
  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    new TextReport(new PrintWriter(text), false).add(new Outcome.Measured(index, measurement));
    return text.toString();
  }
}
