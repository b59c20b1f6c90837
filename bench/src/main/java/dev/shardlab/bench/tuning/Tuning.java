package dev.shardlab.bench.tuning;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.MarkdownTable;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.simulation.SimulationOptions;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a Markdown table with a row for each experiment. */
@Command(
    name = "Tuning",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description =
        "Runs the experiments on caches and tuning on a real engine and on a simulated cluster, one request at a time.")
public final class Tuning implements Runnable {
  @Mixin PeerOptions peer = new PeerOptions();

  @Option(names = "--documents", description = "The size of each of the five indices.")
  private int documents = 200_000;

  @Option(names = "--rounds", description = "How often each experiment is timed.")
  private int rounds = 21;

  @Option(names = "--cores", description = "The engine's cores.")
  private int cores = 2;

  public static void main(String[] arguments) {
    System.exit(Benchmarks.commandLine(new Tuning()).execute(arguments));
  }

  @Override
  public void run() {
    ClusterOptions options =
        ClusterOptions.defaults()
            .withEngine(peer.engine)
            .withCores(cores)
            .simulated(SimulationOptions.defaults());
    try (Cluster cluster = Cluster.start(options);
        Experiments modelled =
            new Experiments(
                Server.of(cluster), () -> cluster.simulation().elapsed().toNanos(), peer.prefix);
        Experiments real = new Experiments(Server.at(peer.url), System::nanoTime, peer.prefix)) {
      modelled.load(documents);
      real.load(documents);
      String name = peer.engine.toString();
      MarkdownTable table =
          new MarkdownTable(
              new PrintWriter(System.out, true, StandardCharsets.UTF_8),
              "Experiment",
              List.of(
                  "Search ms, " + name,
                  "modelled",
                  "Write ms, " + name,
                  "modelled",
                  "Hits, " + name,
                  "Shardlab"));
      for (JsonNode row : Experiments.ALL.path("rows")) {
        Experiments.Reading theirs = real.run(row, rounds);
        Experiments.Reading ours = modelled.run(row, rounds);
        table.row(
            row.path("name").asText(),
            List.of(
                MarkdownTable.figure(theirs.searchMillis()),
                    MarkdownTable.figure(ours.searchMillis()),
                MarkdownTable.figure(theirs.writeMillis()),
                    MarkdownTable.figure(ours.writeMillis()),
                percent(theirs.hitShare()), percent(ours.hitShare())));
      }
    }
  }

  private static String percent(double share) {
    return Double.isNaN(share) ? "" : Math.round(100 * share) + "%";
  }
}
