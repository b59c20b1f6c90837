package dev.shardlab.print;

import dev.shardlab.engine.Engine;
import dev.shardlab.lab.Measurement;
import dev.shardlab.layout.Layout;
import dev.shardlab.search.Traffic;
import dev.shardlab.text.Words;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Comparison;
import java.io.PrintWriter;

/** A measurement for people: its tables, its verdict and its trials. */
public final class MeasurementText {
  private MeasurementText() {}

  public static String heading(String index, Measurement measurement) {
    return index
        + ": "
        + Words.count(measurement.matched(), "matching document")
        + " in "
        + Words.count(measurement.shards(), "shard")
        + asAnswered(measurement.engine());
  }

  public static void print(Measurement measurement, boolean everyRow, PrintWriter out) {
    ImaginedCluster setup = measurement.setup();
    if (setup != null && (!setup.layout().equals(Layout.IDS) || setup.segments() > 1)) {
      out.println("  One trial " + Labels.layout(setup) + ".");
    }
    for (Comparison comparison : measurement.aggregations()) {
      out.println();
      ComparisonTable.print(comparison, everyRow, out);
    }
    out.println();
    out.println(VerdictLine.of(measurement));
    VerdictLine.causes(measurement).forEach(line -> out.println("  " + line));
    Traffic traffic = measurement.traffic();
    if (traffic != null) {
      out.println(cost(traffic));
    }
    Trials trials = measurement.trials();
    if (trials != null) {
      out.println();
      TrialsTable.print(trials, out);
    }
  }

  public static String cost(Traffic traffic) {
    return "The reduce took "
        + Words.count(traffic.rounds(), "round")
        + " and "
        + Words.count(traffic.bytes(), "byte")
        + ".";
  }

  public static String asAnswered(Engine engine) {
    return ", as " + Labels.engine(engine) + " answers";
  }
}
