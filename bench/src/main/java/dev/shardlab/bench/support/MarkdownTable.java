package dev.shardlab.bench.support;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** A label and some figures a row. Rows are printed as they come, since a race takes minutes. */
public final class MarkdownTable {
  private final PrintWriter out;

  public MarkdownTable(PrintWriter out, String corner, List<String> headings) {
    this.out = out;
    out.println();
    row(corner, headings);
    out.println("|---|" + "--:|".repeat(headings.size()));
  }

  public void row(String label, List<String> cells) {
    out.println("| " + label + " | " + String.join(" | ", cells) + " |");
    out.flush();
  }

  /** At least two digits. What was not measured is NaN, and stays blank. */
  public static String figure(double value) {
    int decimals = value < 1 ? 2 : value < 100 ? 1 : 0;
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%." + decimals + "f", value);
  }
}
