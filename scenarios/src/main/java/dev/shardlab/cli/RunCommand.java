package dev.shardlab.cli;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.lab.Lab;
import dev.shardlab.remote.JoinOptions;
import dev.shardlab.report.Report;
import dev.shardlab.scenario.Run;
import dev.shardlab.scenario.Scenario;
import dev.shardlab.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code shardlab run}. */
@Command(
    name = "run",
    sortOptions = false,
    customSynopsis = "shardlab run FILE... [--set NAME=VALUE]... [OPTIONS]",
    description = "Run scenarios and Console scripts.")
final class RunCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "A scenario (.yaml), which starts a fresh cluster, or a Console script, which carries on in the cluster before it; - for a script on standard input.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "The value of a variable. May be repeated.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--all", description = "Print every row of long lists.")
  boolean everyRow;

  @Mixin ReportOptions output = new ReportOptions();

  @Mixin NetworkOptions network = new NetworkOptions();

  @Mixin CommonOptions common = new CommonOptions();

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ScenarioReader reader = new ScenarioReader(settings, common::applyTo);
    Deque<Scenario> waiting = new ArrayDeque<>();
    files.forEach(file -> waiting.add(reader.read(terminal.text(file), file.resolveSibling(""))));
    reader.requireOverridesUsed();
    Report report = output.around(common.report(terminal, everyRow), terminal, everyRow);
    boolean passed = true;
    while (!waiting.isEmpty()) {
      passed &= runInOneCluster(waiting, report);
    }
    report.end(passed);
    return passed ? 0 : Main.FAILED_EXPECTATION;
  }

  /** Takes the next file and the scripts that follow it. */
  private boolean runInOneCluster(Deque<Scenario> waiting, Report report) {
    List<Scenario> group = new ArrayList<>(List.of(waiting.remove()));
    while (!waiting.isEmpty() && waiting.element().cluster() == null) {
      group.add(waiting.remove());
    }
    ClusterOptions options =
        Objects.requireNonNullElseGet(
            group.get(0).cluster(), () -> common.applyTo(ClusterOptions.defaults()));
    JoinOptions guest = network.guest(terminal);
    try (ProgressLine progress = terminal.progress();
        Lab lab =
            new Lab(
                guest == null ? options : common.applyTo(options.withNodes(1)), guest, progress)) {
      Run run = new Run(lab, group, report::add);
      for (Scenario scenario : group) {
        report.begin(scenario);
        scenario.steps().forEach(step -> step.run(run));
      }
      return run.passed();
    }
  }
}
