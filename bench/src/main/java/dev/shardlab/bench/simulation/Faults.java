package dev.shardlab.bench.simulation;

import dev.shardlab.network.Defects;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Seeded fault runs. The exit status is 1 if any broke a promise. */
@Command(
    name = "Faults",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description =
        "Runs simulated clusters under random faults, and checks for hangs, unexplained errors, lost writes and silently partial answers.")
public final class Faults implements Callable<Integer> {
  @Option(names = "--seed", description = "The seed of the first run; the next has one more.")
  private long seed = 1;

  @Option(names = "--runs", description = "How many runs.")
  private int runs = 1000;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Faults()).execute(arguments));
  }

  /** Gives one hash of all the runs' traces. */
  static String run(long firstSeed, int runs, FaultRunResults results) {
    Logger log = Logger.getLogger(Defects.LOGGER);
    // A defect that a failover has made up for shows in no answer.
    log.setFilter(
        defect -> {
          results.require(false, "a defect was logged: " + defect.getThrown());
          return true;
        });
    try {
      return Long.toHexString(
          LongStream.range(0, runs)
              .map(run -> FaultRun.run(firstSeed + run, results))
              .reduce(0, (all, one) -> 31 * all + one));
    } finally {
      log.setFilter(null);
    }
  }

  @Override
  public Integer call() {
    FaultRunResults results = new FaultRunResults();
    String trace = run(seed, runs, results);
    results.violations().forEach(System.out::println);
    results
        .counts()
        .forEach(
            (event, count) ->
                System.out.printf(
                    Locale.ROOT,
                    "%,10d %s%n",
                    count,
                    event.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
    System.out.printf(
        Locale.ROOT,
        "%d runs, %d violations, trace %s%n",
        runs,
        results.violations().size(),
        trace);
    return results.violations().isEmpty() ? 0 : 1;
  }
}
