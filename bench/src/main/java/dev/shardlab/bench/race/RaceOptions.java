package dev.shardlab.bench.race;

import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What both commands take. */
final class RaceOptions {
  @Option(names = "--documents", description = "The size of the largest index.")
  private int documents = 1_000_000;

  @Option(names = "--only", description = "A regular expression that finds requests by name.")
  private Pattern only = Pattern.compile("");

  @Option(names = "--index", description = "The same, by the name of the index that they read.")
  private Pattern index = Pattern.compile("");

  @Option(names = "--warm-up", description = "Seconds for each contender on each request.")
  private double warmUpSeconds = 0.4;

  @Option(names = "--rounds", description = "How many times each is then timed.")
  private int rounds = 7;

  @Option(names = "--engine", description = "What a Shardlab in this process imitates.")
  private Engine engine = Engine.ES7;

  @Option(names = "--prefix", description = "Starts the names of the indices.")
  private String prefix = "shardlab-race";

  /** A command line that reports a failure in one line, with the status 2. */
  static CommandLine commandLine(Object command) {
    return Benchmarks.commandLine(command)
        .setExecutionExceptionHandler(
            (failure, line, parsed) -> {
              line.getErr().println(failure);
              return CommandLine.ExitCode.USAGE;
            });
  }

  int documents() {
    return positive("--documents", documents);
  }

  RaceWorkload workload(int size) {
    return RaceWorkload.of(prefix, size).only(only, index);
  }

  Stopwatch stopwatch() {
    return new Stopwatch(warmUpSeconds, positive("--rounds", rounds));
  }

  Cluster startCluster() {
    return Cluster.start(ClusterOptions.defaults().withEngine(engine));
  }

  static int positive(String option, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(option + " must be at least 1, not " + value);
    }
    return value;
  }
}
