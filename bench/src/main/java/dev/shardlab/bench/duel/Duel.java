package dev.shardlab.bench.duel;

import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The duel's command line. The exit status is 1 if any difference is unexplained. */
@Command(
    name = "Duel",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description =
        "Sends random indices and requests to a real engine and to Shardlab, and reports the differences.")
public final class Duel implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  @Option(names = "--engine", description = "The engine at the URL: es7, es8, es9, os2 or os3.")
  private Engine engine = Engine.ES7;

  @Option(
      names = "--url",
      required = true,
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "A one-node cluster, on which the duel creates and deletes indices of its own.")
  private URI url = URI.create("");

  @Option(names = "--seed", description = "The same seed sends the same requests.")
  private long seed = 1;

  @Option(names = "--requests", description = "How many requests to compare.")
  private int requests = 500;

  @Option(names = "--cores", description = "The engine's cores, which decide its slices.")
  private int cores = 2;

  @Option(
      names = "--witness",
      split = ",",
      description = "Other engines' URLs. Their name for a refusal will do too.")
  private List<URI> witnesses = new ArrayList<>();

  @Option(names = "--mentioning", description = "Send only requests that contain this text.")
  private String mentioning = "";

  @Option(
      names = "--mistakes",
      description = "The share of requests that get a deliberate mistake.")
  private double mistakes = 0.06;

  @Option(
      names = "--shrink-loads",
      description = "How many smaller indices to try for each kind of difference.")
  private int shrinkLoads = 25;

  @Option(names = "--prefix", description = "Starts the names of the duel's indices.")
  private String prefix = "shardlab-duel";

  @Option(
      names = "--out",
      description = "Where the scripts that reproduce differences are written.")
  private Path out = Path.of("target", "duel");

  public static void main(String[] arguments) {
    System.exit(Benchmarks.commandLine(new Duel()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    try (Cluster cluster =
        Cluster.start(ClusterOptions.defaults().withEngine(engine).withCores(cores))) {
      DuelServers servers =
          new DuelServers(
              Server.at(url, PATIENCE),
              Server.of(cluster),
              witnesses.stream().map(Server::at).toList(),
              prefix);
      DuelReport report =
          new DuelRunner(servers, mentioning, mistakes, shrinkLoads).run(seed, requests);
      report.print(System.out, out, engine + "-" + seed);
      return report.unexplained() == 0 ? 0 : 1;
    }
  }
}
