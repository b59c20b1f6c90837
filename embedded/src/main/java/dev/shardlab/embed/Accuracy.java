package dev.shardlab.embed;

import dev.shardlab.cause.Cause;
import dev.shardlab.input.TextFile;
import dev.shardlab.lab.Measurement;
import dev.shardlab.print.MeasurementText;
import dev.shardlab.question.Question;
import dev.shardlab.requests.RequestFiles;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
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

  static Accuracy measure(Shardlab cluster, String index, String search, WhatIf whatIf) {
    return new Accuracy(
        index,
        cluster.withLab(
            lab -> lab.measure(index, question(search), whatIf, Verdict.DEFAULT_TOLERANCE)));
  }

  static Question question(String search) {
    return new Question(RequestFiles.onlySearch(new TextFile("search", search)));
  }

  static WhatIf onShards(int shards) {
    return Refusals.translate(() -> new WhatIf(null, shards, null, null, null, null, null));
  }

  /**
   * Whether the buckets, their order and every value are the true ones. False if there was nothing
   * to check.
   */
  public boolean isExact() {
    return measurement.verdict().isRight();
  }

  /** Whether every list has the true buckets, in whatever order and with whatever values. */
  public boolean hasRightKeys() {
    return measurement.verdict().reason() == null && measurement.differences().hasRightKeys();
  }

  /** The verdict of {@code shardlab measure}: right, close, wrong or unchecked. */
  public String verdict() {
    return measurement.verdict().kind().toString();
  }

  /** Why a number may surprise although nothing was approximated, a sentence each. */
  public List<String> causes() {
    return measurement.causes().found().stream().map(Cause::sentence).toList();
  }

  /**
   * The largest error in a reported value, as a share of the true value: 0.01 is 1%. It is NaN if
   * there was nothing to check, and says nothing of buckets that are missing.
   */
  public double worstError() {
    return measurement.verdict().kind() == Verdict.Kind.UNCHECKED
        ? Double.NaN
        : measurement.differences().worstError();
  }

  /** The table of reported against true values. */
  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    out.println(MeasurementText.heading(index, measurement));
    MeasurementText.print(measurement, false, out);
    return text.toString();
  }
}
