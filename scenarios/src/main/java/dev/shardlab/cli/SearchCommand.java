package dev.shardlab.cli;

import dev.shardlab.audit.SearchTarget;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.input.InputException;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Load;
import dev.shardlab.lab.Measurable;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.report.Report;
import dev.shardlab.requests.RequestFiles;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.trial.WhatIf;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * What {@code measure}, {@code advise} and {@code explain} share: one search on a file or a real
 * cluster.
 */
abstract class SearchCommand implements Callable<Integer> {

  @Option(
      names = "--query",
      required = true,
      paramLabel = "FILE",
      description =
          "The search: a body, a Console request, a curl command, or any file that audit reads.")
  Path query = Path.of("");

  @Mixin DataOptions data = new DataOptions();

  @Parameters(index = "1..*", paramLabel = "MORE", description = "Further files of the same data.")
  List<String> moreData = new ArrayList<>();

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
    Outcome run(Measurable data, String index, Question question, WhatIf whatIf);
  }

  final RequestFiles queries() {
    if (Stream.of(query, data.file(), data.mapping)
            .filter(path -> path != null && Terminal.isStandardInput(path))
            .count()
        > 1) {
      throw new InputException(
          "only one of the data, the query and the mapping can come from standard input");
    }
    data.moreFiles = moreData;
    data.otherFiles = List.of(query);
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
    Viewer viewer =
        view.viewer(AuditRun.engine(common, data, files, terminal), Instant.now(), data.zone);
    Question question = view.onlySearch(files, viewer, query);
    WhatIf asked =
        new WhatIf(
            null,
            null,
            layout == null ? null : Layout.parse(layout),
            segments,
            null,
            reduce,
            trials);
    Function<Lab, Load> loader =
        lab ->
            data.load(
                lab,
                question.reads(viewer.engine()).plus(more.changed(asked).reads()),
                question,
                terminal);
    try (ProgressLine progress = terminal.progress();
        OpenData open =
            new OpenData.Choices(data, common, network, terminal)
                .open(viewer, asked, progress, loader)) {
      String index = open.indexFor("");
      Outcome outcome = work.run(open.indices(), index, question, open.whatIf());
      List<Outcome> outcomes = new ArrayList<>(List.of(outcome));
      if (outcome instanceof Outcome.Measured measured) {
        outcomes.addAll(
            more.besides(
                measured.measurement(),
                new SearchTarget(open.indices(), index, open.whatIf(), more.tolerance),
                question,
                data.file() != null));
      }
      report.single(open.findings(outcomes, question));
      return outcome;
    }
  }
}
