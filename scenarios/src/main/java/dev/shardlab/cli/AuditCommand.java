package dev.shardlab.cli;

import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.requests.RequestFiles;
import dev.shardlab.trial.WhatIf;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code shardlab audit}. */
@Command(
    name = "audit",
    sortOptions = false,
    customSynopsis = {
      "shardlab audit DATA FILE... [--shards N] [--from TIME --to TIME] [OPTIONS]",
      "       shardlab audit --print-requests [DATA] FILE..."
    },
    description =
        "Find the panels of a dashboard, or the requests of a log, that are wrong, and what to change.")
final class AuditCommand implements Callable<Integer> {
  @Mixin DataOptions data = new DataOptions();

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description =
          "An export of Kibana, OpenSearch Dashboards or Grafana; a slow log; a HAR file; or requests from Console, curl or an inspector.")
  List<String> files = new ArrayList<>();

  @Mixin PanelOptions view = new PanelOptions();
  @Mixin JudgingOptions judging = new JudgingOptions();

  @Option(
      names = "--print-requests",
      description = "Only print the panels' searches, as a Console script.")
  boolean printsRequests;

  @Mixin ReportOptions output = new ReportOptions();
  @Mixin NetworkOptions network = new NetworkOptions();
  @Mixin CommonOptions common = new CommonOptions();

  private final Terminal terminal;

  AuditCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (files.isEmpty() && !printsRequests) {
      throw new InputException(
          "audit takes the data, and then one or more exports, logs or requests (see shardlab audit --help)");
    }
    List<String> names = files.isEmpty() ? List.of(data.data) : files;
    if (Stream.concat(Stream.of(data.data, String.valueOf(data.mapping)), files.stream())
            .filter("-"::equals)
            .count()
        > 1) {
      throw new InputException("only one file can come from standard input");
    }
    data.otherFiles = files.stream().map(name -> Place.of(name).path()).toList();
    RequestFiles read = new RequestFiles();
    names.forEach(name -> read.add(terminal.data(Place.of(name).path())));
    AuditRun run = new AuditRun(terminal, data, view, judging, output, network, common);
    if (printsRequests) {
      run.printRequests(read, !files.isEmpty());
      return 0;
    }
    return run.audit(read, WhatIf.AS_IT_IS);
  }
}
