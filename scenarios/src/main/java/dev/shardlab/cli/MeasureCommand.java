package dev.shardlab.cli;

import dev.shardlab.layout.Layout;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code shardlab measure}. */
@Command(
    name = "measure",
    sortOptions = false,
    customSynopsis = "shardlab measure DATA --query FILE --shards N [--trials N] [OPTIONS]",
    description = "Show what the engine reports for one search, beside the truth.")
final class MeasureCommand extends SearchCommand {
  @Option(
      names = "--reduce",
      paramLabel = "stock|refine|exact",
      description = "How the coordinator finds the top terms. Also shows its rounds and bytes.")
  @Nullable TermsReduce reduce;

  @Mixin JudgingOptions judging = new JudgingOptions();

  MeasureCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Verdict.requireTolerance(judging.tolerance);
    AuditRun several = new AuditRun(terminal, data, view, judging, output, network, common);
    if (several.isNeededFor(queries())) {
      return several.audit(
          queries(),
          new WhatIf(
              null,
              null,
              layout == null ? null : Layout.parse(layout),
              segments,
              null,
              reduce,
              null));
    }
    Outcome.Measured measured =
        (Outcome.Measured)
            run(
                judging.trials,
                reduce,
                judging.everyRow,
                (indices, index, question, whatIf) ->
                    new Outcome.Measured(
                        index, indices.measure(index, question, whatIf, judging.tolerance)),
                judging);
    return judging.exitStatus(Stream.of(measured.measurement().verdict().kind()));
  }
}
