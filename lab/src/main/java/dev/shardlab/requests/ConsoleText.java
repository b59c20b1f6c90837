package dev.shardlab.requests;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.text.Words;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.Function;

/** Panels as a script that Kibana's Console and {@code shardlab run} can send. */
public final class ConsoleText {
  private ConsoleText() {}

  public static void print(
      List<String> notes, List<Panel> panels, Function<JsonNode, String> json, PrintWriter out) {
    notes.forEach(note -> out.println("# " + Words.printable(note) + System.lineSeparator()));
    for (Panel panel : panels) {
      String heading = "# " + Words.printable(panel.title());
      if (!panel.problems().isEmpty()) {
        out.println(heading);
        panel
            .problems()
            .forEach(problem -> out.println("# Not derived: " + Words.printable(problem)));
        out.println();
      }
      for (PanelSearch search : panel.searches()) {
        out.println(heading);
        if (panel.recurrence() instanceof Recurrence.Recorded log) {
          out.println("# Sent " + Words.count(log.searches(), "time") + ".");
        }
        panel.notes().forEach(note -> out.println("# " + Words.printable(note)));
        String target = search.index();
        out.println(
            "POST "
                + (target.isEmpty()
                    ? ""
                    : URLEncoder.encode(target, UTF_8).replace("%2C", ",").replace("%3A", ":"))
                + "/_search");
        out.println(json.apply(search.body()));
        out.println();
      }
    }
  }
}
