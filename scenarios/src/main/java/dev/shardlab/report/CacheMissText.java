package dev.shardlab.report;

import dev.shardlab.audit.Audit;
import dev.shardlab.audit.CacheMiss;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which searches miss the request cache, why, and what rounding their times would gain. */
final class CacheMissText {
  private static final String HEADING = "Missing the request cache";
  private static final int MOST_ROWS = 20;

  private CacheMissText() {}

  static void print(Audit audit, PrintWriter out) {
    out.println(HEADING + ":");
    table(audit).print(out, "  ");
    advice(audit)
        .forEach(sentence -> Words.wrap(sentence).forEach(line -> out.println("  " + line)));
  }

  static Section section(Audit audit) {
    List<PageBlock> blocks = new ArrayList<>(List.of(PageBlock.Grid.of(table(audit))));
    advice(audit).forEach(sentence -> blocks.add(new PageBlock.Note(sentence)));
    return new Section("Caches", HEADING, Tone.PLAIN, blocks, List.of());
  }

  /** Panels that miss alike share a row, as all of a dashboard usually do. */
  private static Table table(Audit audit) {
    Map<List<String>, List<Panel>> alike = new LinkedHashMap<>();
    for (Audit.Uncached each : audit.uncached()) {
      CacheMiss miss = each.miss();
      List<String> cells =
          new ArrayList<>(List.of(miss.reason().description(), share(miss.hitShare())));
      miss.hitShareIfRounded().values().forEach(share -> cells.add(share(share)));
      alike.computeIfAbsent(cells, unused -> new ArrayList<>()).add(each.panel());
    }
    Table table = new Table("<<>>>>", List.of("", "Why", "Hits now", "Rounded to 1m", "10m", "1h"));
    alike.entrySet().stream()
        .limit(MOST_ROWS)
        .forEach(
            row -> {
              List<Panel> panels = row.getValue();
              String name =
                  Words.key(panels.get(0).title())
                      + (panels.size() == 1
                          ? ""
                          : " and " + Words.number(panels.size() - 1) + " more");
              table.row(Stream.concat(Stream.of(name), row.getKey().stream()).toList());
            });
    if (alike.size() > MOST_ROWS) {
      table.text("... and more (--format json has them all)");
    }
    return table;
  }

  private static List<String> advice(Audit audit) {
    List<CacheMiss> misses = audit.uncached().stream().map(Audit.Uncached::miss).toList();
    List<String> sentences = new ArrayList<>();
    if (misses.stream().anyMatch(miss -> !miss.hitShareIfRounded().isEmpty())) {
      boolean minutesHelp =
          misses.stream()
              .anyMatch(
                  miss ->
                      !(miss.hitShareIfRounded().getOrDefault(Duration.ofMinutes(1), 0.0)
                          <= miss.hitShare()));
      sentences.add(
          "Round both ends of the range: in a dashboard, from now-24h/%1$s to now/%1$s. The shares hold for shards that are not being written to."
              .formatted(minutesHelp ? "m" : "h"));
    }
    if (misses.stream().anyMatch(miss -> miss.hitShareIfRounded().containsValue(Double.NaN))) {
      sentences.add(
          "Without auto-refresh the gain depends on the visitors: each load after the first in the same minute would hit.");
    }
    if (misses.stream().anyMatch(miss -> miss.reason() == CacheMiss.Reason.USES_NOW)) {
      sentences.add(
          "The engine does not cache now/m either, so send the rounded times themselves.");
    }
    return sentences;
  }

  private static String share(double share) {
    return Double.isNaN(share) ? "" : Words.number(Math.floor(100 * share + 1e-9), 0) + "%";
  }
}
