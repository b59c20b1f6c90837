package dev.shardlab.cli;

import dev.shardlab.scenario.Outcome;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.truth.Verdict;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code shardlab measure}. */
@Command(
    name = "measure",
    sortOptions = false,
    customSynopsis = "shardlab measure DATA --query FILE --shards N [--trials N] [OPTIONS]",
    description = "Show what the engine reports for one search on one file, beside the truth.")
final class MeasureCommand extends SearchCommand {
  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "Also try so many fresh layouts, and show how often the answer is right.")
  @Nullable Integer trials;

  @Option(
      names = "--reduce",
      paramLabel = "stock|refine|exact",
      description = "How the coordinator finds the top terms. Also shows its rounds and bytes.")
  @Nullable TermsReduce reduce;

  @Option(
      names = "--tolerance",
      paramLabel = "SHARE",
      description = "The relative error up to which an answer is close. Default: 0.01.")
  double tolerance = Verdict.DEFAULT_TOLERANCE;

  @Option(
      names = "--check",
      description = "Exit with status 1 unless the verdict is right or close.")
  boolean check;

  @Option(names = "--all", description = "Print every row of long lists.")
  boolean everyRow;

  MeasureCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Verdict.requireTolerance(tolerance);
    Outcome.Measured measured =
        (Outcome.Measured)
            run(
                trials,
                reduce,
                everyRow,
                (lab, load, question, whatIf) ->
                    new Outcome.Measured(
                        load.index(), lab.measure(load.index(), question, whatIf, tolerance)));
    return check && !measured.measurement().verdict().isRightOrClose()
        ? Main.FAILED_EXPECTATION
        : 0;
  }
}
