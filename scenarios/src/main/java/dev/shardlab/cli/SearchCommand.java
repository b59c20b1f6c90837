package dev.shardlab.cli;

import dev.shardlab.audit.SearchTarget;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.InputException;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Load;
import dev.shardlab.lab.Prediction;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.report.Findings;
import dev.shardlab.report.Report;
import dev.shardlab.requests.RequestFiles;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.WhatIf;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code measure}, {@code advise} and {@code explain} share: one search on one file. */
abstract class SearchCommand implements Callable<Integer> {

  @Option(
      names = "--query",
      required = true,
      paramLabel = "FILE",
      description =
          "The search: a body, a Console request, a curl command, or any file that audit reads.")
  Path query = Path.of("");

  @Mixin DataOptions data = new DataOptions();

  @Option(
      names = "--layout",
      paramLabel = "LAYOUT",
      description =
          "What decides a document's shard: random, ids, routing:FIELD, daily:FIELD or monthly:FIELD. Default: ids for one answer, random for trials.")
  @Nullable String layout;

  @Option(
      names = "--segments",
      paramLabel = "N",
      description =
          "Segments of each shard, which OpenSearch 3 slices. Default: 8 where there are cores for slices, or 1.")
  @Nullable Integer segments;

  @Mixin PanelOptions view = new PanelOptions();
  @Mixin ReportOptions output = new ReportOptions();

  @Mixin NetworkOptions network = new NetworkOptions();

  @Mixin CommonOptions common = new CommonOptions();

  final Terminal terminal;
  private @Nullable RequestFiles queries;

  SearchCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** The command's own work, on data that is loaded. */
  interface Work {
    Outcome run(Lab lab, Load load, Question question, WhatIf whatIf);
  }

  final RequestFiles queries() {
    if (Stream.of(query, data.file(), data.mapping)
            .filter(path -> path != null && Terminal.isStandardInput(path))
            .count()
        > 1) {
      throw new InputException(
          "only one of the data, the query and the mapping can come from standard input");
    }
    if (queries == null) {
      queries = new RequestFiles();
      queries.add(terminal.data(query));
    }
    return queries;
  }

  /**
   * @param more what the command reads besides the search, and finds besides its own outcome
   */
  final Outcome run(
      @Nullable Integer trials,
      @Nullable TermsReduce reduce,
      boolean everyRow,
      Work work,
      JudgingOptions more) {
    RequestFiles files = queries();
    Report report = output.around(common.report(terminal, everyRow), terminal, everyRow);
    Engine engine = AuditRun.engine(common, data, files, terminal);
    // The clock stands still, so that "now" is the same for the answer and for the truth.
    ClusterOptions options =
        common
            .applyTo(ClusterOptions.defaults().withEngine(engine))
            .withClock(Clock.fixed(Instant.now(), ZoneOffset.UTC));
    int usual = ImaginedCluster.defaultSegments(options.engine(), options.cores());
    WhatIf whatIf =
        new WhatIf(
            null,
            null,
            layout == null ? null : Layout.parse(layout),
            segments == null && usual > 1 ? Integer.valueOf(usual) : segments,
            null,
            reduce,
            trials);
    try (ProgressLine progress = terminal.progress();
        Lab lab = new Lab(options, network.guest(terminal), progress)) {
      Question question =
          view.onlySearch(files, view.viewer(engine, options.clock().instant(), data.zone), query);
      Load load = data.load(lab, engine, question, more.changed(whatIf), terminal);
      Outcome outcome = work.run(lab, load, question, whatIf);
      List<Outcome> outcomes = new ArrayList<>(List.of(outcome));
      if (outcome instanceof Outcome.Measured && layout == null && reduce == null) {
        data.original()
            .ifPresent(
                real ->
                    outcomes.add(
                        new Outcome.Predicted(
                            Prediction.check(lab, load.index(), real, question))));
      }
      if (outcome instanceof Outcome.Measured measured) {
        outcomes.addAll(
            more.besides(
                measured.measurement(),
                new SearchTarget(lab, load.index(), whatIf, more.tolerance),
                question,
                data.file() != null));
      }
      PageExtras background = new PageExtras(lab, load, question, whatIf);
      report.single(new Findings(load, engine, outcomes, () -> background.around(outcome)));
      return outcome;
    }
  }
}
