package dev.shardlab.bench.simulation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.Effort;
import dev.shardlab.simulation.CostModel;
import dev.shardlab.simulation.SimulationOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fits the cost model on one list of probes, and checks it on another. */
@Command(
    name = "FitCosts",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description =
        "Times probes on a real engine, fits the prices of simulated work to some, and checks them on the rest.")
public final class FitCosts implements Callable<Integer> {
  private static final double TOLERANCE = 2;
  private static final double WANTED_SHARE = 0.8;

  /** Probes that write are slow and grow their index, so they run only in the last rounds. */
  private static final int WRITING_ROUNDS = 20;

  /** The engine's fixed cost of a request keeps falling until its compiler has seen this many. */
  private static final int WARM_UP = 5_000;

  @Option(
      names = "--url",
      required = true,
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "A one-node cluster, on which indices are created and deleted.")
  private URI url = URI.create("");

  @Option(names = "--engine", description = "The engine at the URL: es7, es8, es9, os2 or os3.")
  private Engine engine = Engine.ES7;

  @Option(names = "--cores", description = "The engine's cores.")
  private int cores = 2;

  @Option(
      names = "--rounds",
      description = "How often each search is timed. Its least time counts.")
  private int rounds = 60;

  @Option(names = "--prefix", description = "Starts the names of the indices.")
  private String prefix = "shardlab-costs";

  @Option(names = "--out", description = "Where to write the prices, as costs.properties.")
  private Path out = Path.of("costs.properties");

  @Option(names = "--check-only", description = "Check the present prices, and fit none.")
  private boolean checkOnly;

  private final JsonNode file = Benchmarks.yaml(Probe.class, "probes.yaml");
  private final List<Probe> fitted = Probe.list(file, "fit");
  private final List<Probe> checked = Probe.list(file, "check");
  private final List<Probe> probes = Stream.concat(fitted.stream(), checked.stream()).toList();

  /** A probe's least time, and in a simulation the units of that run. */
  private record Timing(long nanos, Map<Effort.Unit, Long> units) {}

  public static void main(String[] arguments) {
    System.exit(Benchmarks.commandLine(new FitCosts()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Map<Probe, Timing> real = time(Server.at(url), WARM_UP, rounds, System::nanoTime, unit -> 0);
    CostModel costs = CostModel.fitted();
    if (!checkOnly) {
      Map<Probe, Timing> counted = simulate(costs);
      costs =
          CostFitter.fit(
              fitted.stream()
                  .map(
                      probe ->
                          sample(
                              probe,
                              requireNonNull(counted.get(probe)),
                              requireNonNull(real.get(probe))))
                  .toList(),
              costs);
      write(costs);
    }
    Map<Probe, Timing> modelled = simulate(costs);
    report("Fitted", fitted, real, modelled);
    return report("Held-out", checked, real, modelled) >= WANTED_SHARE * checked.size() ? 0 : 1;
  }

  private Map<Probe, Timing> simulate(CostModel costs) {
    try (Cluster cluster =
        Cluster.start(
            ClusterOptions.defaults()
                .withEngine(engine)
                .withCores(cores)
                .simulated(SimulationOptions.defaults().withCosts(costs)))) {
      Simulation simulation = cluster.simulation();
      return time(
          Server.of(cluster), 0, 0, () -> simulation.elapsed().toNanos(), simulation::count);
    }
  }

  /** Round by round, so that a disturbance spoils one time of many probes, and not all of one. */
  private Map<Probe, Timing> time(
      Server server,
      int warmUp,
      int searchRounds,
      LongSupplier nanos,
      ToLongFunction<Effort.Unit> count) {
    Map<Probe, Timing> least = new HashMap<>();
    try (ProbeIndices indices = new ProbeIndices(server, prefix)) {
      file.required("indices").forEachEntry(indices::load);
      IntStream.range(0, warmUp).forEach(run -> indices.prepare(fitted.get(run % 2)).run());
      for (int left = Math.max(searchRounds, WRITING_ROUNDS); left > 0; left--) {
        for (Probe probe : probes) {
          if (left <= WRITING_ROUNDS || !probe.writes()) {
            Timing timing = time(indices.prepare(probe), nanos, count);
            least.merge(probe, timing, (best, next) -> next.nanos() < best.nanos() ? next : best);
          }
        }
      }
    }
    return least;
  }

  private static Timing time(
      Runnable request, LongSupplier nanos, ToLongFunction<Effort.Unit> count) {
    Map<Effort.Unit, Long> units =
        Stream.of(Effort.Unit.values()).collect(Collectors.toMap(unit -> unit, count::applyAsLong));
    long start = nanos.getAsLong();
    request.run();
    long taken = nanos.getAsLong() - start;
    units.replaceAll((unit, before) -> count.applyAsLong(unit) - before);
    return new Timing(taken, units);
  }

  /** The shards' work is spread over the cores; the coordinator's is not. */
  private CostFitter.Sample sample(Probe probe, Timing counted, Timing real) {
    Map<Effort.Unit, Double> units = new EnumMap<>(Effort.Unit.class);
    counted
        .units()
        .forEach(
            (unit, count) ->
                units.put(
                    unit,
                    (double) count
                        / (unit == Effort.Unit.REQUESTS ? 1 : Math.min(cores, probe.shards()))));
    return new CostFitter.Sample(units, real.nanos());
  }

  private void write(CostModel costs) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add(
        "# Nanoseconds of one core for each unit of work, fitted to "
            + engine.name().toLowerCase(Locale.ROOT)
            + " by FitCosts.");
    costs
        .nanos()
        .forEach(
            (unit, price) ->
                lines.add(
                    CostModel.name(unit)
                        + "="
                        + BigDecimal.valueOf(price).stripTrailingZeros().toPlainString()));
    Files.write(out, lines);
  }

  private static int report(
      String title, List<Probe> probes, Map<Probe, Timing> real, Map<Probe, Timing> modelled) {
    System.out.printf(
        "%n| %s probe | Real ms | Modelled ms | Modelled / real |%n|---|--:|--:|--:|%n", title);
    int within = 0;
    for (Probe probe : probes) {
      double actual = requireNonNull(real.get(probe)).nanos() / 1e6;
      double model = requireNonNull(modelled.get(probe)).nanos() / 1e6;
      boolean close = model <= actual * TOLERANCE && actual <= model * TOLERANCE;
      within += close ? 1 : 0;
      System.out.printf(
          Locale.ROOT,
          "| %s | %.2f | %.2f | %.2f%s |%n",
          probe.name(),
          actual,
          model,
          model / actual,
          close ? "" : " (miss)");
    }
    System.out.printf(
        Locale.ROOT, "%n%s: %d of %d within a factor of two%n", title, within, probes.size());
    return within;
  }
}
