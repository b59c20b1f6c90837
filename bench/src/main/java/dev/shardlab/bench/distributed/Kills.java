package dev.shardlab.bench.distributed;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * The kill runs. Each victim's replacement joins under the same traffic, and serves the next run.
 */
@Command(
    name = "Kills",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description =
        "Kills each of three JVMs in turn during writes and searches, and checks for lost writes and silently partial answers.")
public final class Kills implements Callable<Integer> {
  private static final List<String> VICTIMS = List.of("the master", "the second", "the third");

  @Option(names = "--runs", description = "How many members to kill.")
  private int runs = 20;

  @Option(
      names = "--seed",
      description = "Decides the requests, and after how many comes the kill.")
  private long seed = 1;

  @Option(names = "--detection", description = "How long a silent member stays in the cluster.")
  private String detection = "10s";

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Kills()).execute(arguments));
  }

  @Override
  public Integer call() {
    SplittableRandom random = new SplittableRandom(seed);
    Map<String, Long> totals = new TreeMap<>();
    int clean = 0;
    try (JvmCluster cluster = new JvmCluster(List.of("--detection", detection), Map.of())) {
      Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
      cluster.growTo(VICTIMS.size());
      for (int number = 0; number < runs; number++) {
        int victim = number % VICTIMS.size();
        KillRun run =
            KillRun.of(
                cluster,
                cluster.masterFirst().get(victim),
                random,
                () -> cluster.growTo(VICTIMS.size()));
        System.out.printf(
            Locale.ROOT,
            "%2d killed %s: green after %.1f s, longest request %.1f s, %s%n",
            number + 1,
            VICTIMS.get(victim),
            run.recovery().toMillis() / 1e3,
            run.longestRequest().toMillis() / 1e3,
            run.counts());
        run.violations().forEach(System.out::println);
        run.counts().forEach((what, count) -> totals.merge(what, count, Long::sum));
        clean += run.violations().isEmpty() ? 1 : 0;
      }
    }
    System.out.printf(Locale.ROOT, "%d of %d runs without a violation: %s%n", clean, runs, totals);
    return clean == runs ? 0 : 1;
  }
}
