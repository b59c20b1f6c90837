package dev.shardlab.bench.race;

import dev.shardlab.bench.support.MarkdownTable;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ratios of some requests, by name, to be summed up. */
final class Ratios {
  private final Map<String, Double> ratios = new LinkedHashMap<>();

  void add(String name, double ratio) {
    ratios.put(name, ratio);
  }

  /** Their number, geometric mean, lowest and highest, as cells of a table. */
  private List<String> summary() {
    double logarithm = ratios.values().stream().mapToDouble(Math::log).average().orElseThrow();
    return List.of(
        Integer.toString(ratios.size()),
        MarkdownTable.figure(Math.exp(logarithm)),
        named(Collections.min(ratios.entrySet(), Map.Entry.comparingByValue())),
        named(Collections.max(ratios.entrySet(), Map.Entry.comparingByValue())));
  }

  static void print(Map<String, Ratios> groups, PrintWriter out) {
    MarkdownTable table =
        new MarkdownTable(
            out, "Ratios", List.of("Requests", "Geometric mean", "Lowest", "Highest"));
    groups.forEach((name, group) -> table.row(name, group.summary()));
  }

  private static String named(Map.Entry<String, Double> ratio) {
    return MarkdownTable.figure(ratio.getValue()) + " (" + ratio.getKey() + ")";
  }
}
