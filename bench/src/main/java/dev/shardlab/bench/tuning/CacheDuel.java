package dev.shardlab.bench.tuning;

import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The exit status is 1 if the counts differ after any step. */
@Command(
    name = "CacheDuel",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description =
        "Sends a mix of searches and refreshes to a real engine and to Shardlab, and compares the request cache's hits and misses after each.")
public final class CacheDuel implements Callable<Integer> {
  @Mixin PeerOptions peer = new PeerOptions();

  @Option(names = "--seed", description = "The same seed sends the same requests.")
  private long seed = 1;

  @Option(names = "--steps", description = "How many requests to send.")
  private int steps = 1_000;

  public static void main(String[] arguments) {
    System.exit(Benchmarks.commandLine(new CacheDuel()).execute(arguments));
  }

  @Override
  public Integer call() {
    String index = peer.prefix + "-mixed";
    List<MixedRun.Counts> real = MixedRun.on(Server.at(peer.url), index, seed, steps);
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults().withEngine(peer.engine))) {
      List<MixedRun.Counts> ours = MixedRun.on(Server.of(cluster), index, seed, steps);
      int shown =
          IntStream.range(0, steps)
              .filter(step -> !real.get(step).equals(ours.get(step)))
              .findFirst()
              .orElse(steps - 1);
      System.out.printf(
          "After step %d of %d, %s has %d hits and %d misses, and Shardlab %d and %d.%n",
          shown + 1,
          steps,
          peer.engine,
          real.get(shown).hits(),
          real.get(shown).misses(),
          ours.get(shown).hits(),
          ours.get(shown).misses());
      return real.equals(ours) ? 0 : 1;
    }
  }
}
