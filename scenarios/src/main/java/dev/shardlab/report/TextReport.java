package dev.shardlab.report;

import dev.shardlab.console.ConsoleRequest;
import dev.shardlab.input.Place;
import dev.shardlab.lab.Load;
import dev.shardlab.print.Labels;
import dev.shardlab.print.MeasurementText;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.scenario.Scenario;
import dev.shardlab.text.Words;
import dev.shardlab.trial.ImaginedCluster;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Tables and sentences, printed as each step ends. */
public final class TextReport implements Report {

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
      out.println(loaded("Loaded", loaded.load()));
      printNotes(loaded.load());
    } else if (outcome instanceof Outcome.Reindexed reindexed) {
      separate(false);
      out.println(loaded("Reindexed", reindexed.load()));
    } else if (outcome instanceof Outcome.Measured measured) {
      separate(true);
      out.println(MeasurementText.heading(measured.index(), measured.measurement()));
      MeasurementText.print(measured.measurement(), everyRow, out);
    } else if (outcome instanceof Outcome.Advised advised) {
      separate(true);
      ImaginedCluster setup = advised.advice().setup();
      out.println(
          advised.index()
              + ": advice for "
              + Labels.shards(setup)
              + MeasurementText.asAnswered(setup.engine()));
      AdviceText.print(advised.advice(), out);
    } else if (outcome instanceof Outcome.Explained explained) {
      separate(true);
      ExplanationText.print(explained.explanations(), out);
    } else if (outcome instanceof Outcome.Swept swept) {
      separate(true);
      SweepTable.print(swept, out);
    } else if (outcome instanceof Outcome.Predicted predicted) {
      separate(true);
      PredictionText.print(predicted, out);
    } else if (outcome instanceof Outcome.OnlyForTheseDocuments) {
      out.println(Outcome.OnlyForTheseDocuments.SENTENCE);
    } else if (outcome instanceof Outcome.Searched searched) {
      out.println(searched.cost().sentence());
    } else if (outcome instanceof Outcome.Simulated simulated) {
      separate(true);
      new WorkloadText(simulated.runs()).print(out);
    } else if (outcome instanceof Outcome.Happened happened) {
      separate(false);
      out.println(
          "At "
              + happened.modelledTime().truncatedTo(ChronoUnit.MILLIS)
              + " of modelled time, "
              + happened.description()
              + ".");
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
      out.println(expectations(checks, failures));
    }
  }

  @Override
  public void single(Findings findings) {
    Load load = findings.load();
    out.println(load.source() + ": " + size(load) + MeasurementText.asAnswered(findings.engine()));
    printNotes(load);
    findings.outcomes().forEach(outcome -> print(outcome, load));
    out.flush();
  }

  private void print(Outcome outcome, Load load) {
    if (outcome instanceof Outcome.Measured measured) {
      long matched = measured.measurement().matched();
      if (matched != load.documents()) {
        out.println("  The query matches " + Words.count(matched, "document") + ".");
      }
      MeasurementText.print(measured.measurement(), everyRow, out);
    } else if (outcome instanceof Outcome.Advised advised) {
      AdviceText.print(advised.advice(), out);
    } else if (outcome instanceof Outcome.Audited audited) {
      AuditText.print(audited.audit(), everyRow, out);
    } else if (outcome instanceof Outcome.Compared compared) {
      out.println();
      out.println(ChangeText.heading(compared.comparison()));
      ChangeText.print(compared.comparison(), everyRow, "  ", out);
    } else if (outcome instanceof Outcome.Alerted alerted) {
      out.println();
      alerted
          .alerts()
          .forEach(
              alert ->
                  out.println(String.join(System.lineSeparator() + "  ", AlertText.lines(alert))));
    } else {
      out.println();
      add(outcome);
    }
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
    if (answered.refused()) {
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
      List<String> lines = Words.wrap(inferredTypes(load));
      out.println("  " + String.join(System.lineSeparator() + "    ", lines));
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

  static String loaded(String verb, Load load) {
    return verb + " " + load.source() + " into " + load.index() + ": " + size(load) + ".";
  }

  static String inferredTypes(Load load) {
    return load.inferredTypes().entrySet().stream()
        .map(type -> Words.key(type.getKey()) + " (" + type.getValue() + ")")
        .collect(Collectors.joining(", ", "Inferred types: ", "."));
  }

  static String expectations(int checks, long failures) {
    if (failures > 0) {
      return failures + " of " + Words.count(checks, "expectation") + " failed.";
    }
    return checks == 1 ? "The expectation holds." : "All " + checks + " expectations hold.";
  }

  static String size(Load load) {
    return Words.count(load.documents(), "document") + " in " + load.describeShards();
  }
}
