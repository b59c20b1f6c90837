package dev.shardlab.report;

import dev.shardlab.accuracy.Comparison;
import dev.shardlab.accuracy.Load;
import dev.shardlab.accuracy.Measurement;
import dev.shardlab.console.ConsoleRequest;
import dev.shardlab.input.Place;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.scenario.Scenario;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Tables and sentences, printed as each step ends. */
public final class TextReport implements Report {
  private static final int LINE_WIDTH = 100;

  private final PrintWriter out;
  private final boolean everyRow;
  private final List<Place> refused = new ArrayList<>();
  private boolean started;
  private boolean afterBlock;
  private int checks;
  private int failures;

  /**
   * @param everyRow whether long lists are printed whole
   */
  public TextReport(PrintWriter out, boolean everyRow) {
    this.out = out;
    this.everyRow = everyRow;
  }

  @Override
  public void begin(Scenario scenario) {
    String title = scenario.title();
    if (title != null) {
      separate(true);
      out.println(title);
      out.println("=".repeat(title.length()));
    }
  }

  @Override
  public void add(Outcome outcome) {
    if (outcome instanceof Outcome.Loaded loaded) {
      separate(false);
      out.println(
          "Loaded "
              + loaded.load().source()
              + " into "
              + loaded.load().index()
              + ": "
              + size(loaded.load())
              + ".");
      printNotes(loaded.load());
    } else if (outcome instanceof Outcome.Reindexed reindexed) {
      separate(false);
      out.println(
          "Reindexed "
              + reindexed.load().source()
              + " into "
              + reindexed.load().index()
              + ": "
              + size(reindexed.load())
              + ".");
    } else if (outcome instanceof Outcome.Measured measured) {
      separate(true);
      Measurement measurement = measured.measurement();
      out.println(
          measured.index()
              + ": "
              + Words.count(measurement.matched(), "matching document")
              + " in "
              + Words.count(measurement.shards(), "shard")
              + asAnswered(measurement));
      print(measurement);
    } else if (outcome instanceof Outcome.Swept swept) {
      separate(true);
      SweepTable.print(swept, out);
    } else if (outcome instanceof Outcome.Answered answered) {
      print(answered);
    } else if (outcome instanceof Outcome.Checked checked) {
      checked.checks().forEach(this::print);
    }
    out.flush();
  }

  @Override
  public void end(boolean passed) {
    if (!refused.isEmpty()) {
      separate(true);
      out.println(
          "The engine refused "
              + Words.count(refused.size(), "request")
              + ", "
              + (refused.size() == 1 ? "at " : "the first at ")
              + refused.get(0)
              + ".");
    }
    if (checks > 0) {
      separate(refused.isEmpty());
      out.println(
          !passed
              ? failures + " of " + Words.count(checks, "expectation") + " failed."
              : checks == 1 ? "The expectation holds." : "All " + checks + " expectations hold.");
    }
  }

  @Override
  public void single(Load load, Measurement measurement) {
    out.println(load.source() + ": " + size(load) + asAnswered(measurement));
    printNotes(load);
    if (measurement.matched() != load.documents()) {
      out.println("  The query matches " + Words.count(measurement.matched(), "document") + ".");
    }
    print(measurement);
  }

  private void print(Measurement measurement) {
    for (Comparison comparison : measurement.aggregations()) {
      out.println();
      ComparisonTable.print(comparison, everyRow, out);
    }
    out.println();
    out.println(VerdictLine.of(measurement));
  }

  private void print(Outcome.Answered answered) {
    separate(true);
    ConsoleRequest request = answered.request();
    out.println("# " + request.method() + " " + request.target() + "  " + answered.status());
    String body =
        answered.body().isTextual()
            ? answered.body().asText().stripTrailing()
            : JsonReport.pretty(answered.body());
    body.lines().map(Words::printable).forEach(out::println);
    if (answered.body().has("error") || answered.body().path("errors").asBoolean()) {
      refused.add(request.place());
    }
  }

  private void print(Outcome.Checked.Check check) {
    checks++;
    if (!check.passed()) {
      failures++;
      separate(false);
      out.println(
          "FAILED "
              + check.place()
              + ": "
              + check.path()
              + ": expected "
              + check.expected()
              + ", found "
              + check.found());
    }
  }

  private void printNotes(Load load) {
    if (!load.inferredTypes().isEmpty()) {
      StringBuilder line = new StringBuilder("  Inferred types:");
      for (Iterator<Map.Entry<String, String>> types = load.inferredTypes().entrySet().iterator();
          types.hasNext(); ) {
        Map.Entry<String, String> type = types.next();
        String item =
            " "
                + Words.key(type.getKey())
                + " ("
                + type.getValue()
                + ")"
                + (types.hasNext() ? "," : ".");
        if (line.length() + item.length() > LINE_WIDTH) {
          out.println(line);
          line = new StringBuilder("   ");
        }
        line.append(item);
      }
      out.println(line);
    }
    load.notes().forEach(note -> out.println("  " + Words.printable(note)));
  }

  /** Single lines stay together, and a block has an empty line on either side. */
  private void separate(boolean isBlock) {
    if (started && (isBlock || afterBlock)) {
      out.println();
    }
    started = true;
    afterBlock = isBlock;
  }

  private static String size(Load load) {
    return Words.count(load.documents(), "document") + " in " + Words.count(load.shards(), "shard");
  }

  private static String asAnswered(Measurement measurement) {
    return ", as " + Words.engine(measurement.engine()) + " answers";
  }
}
