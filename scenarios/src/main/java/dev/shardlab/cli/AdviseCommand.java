package dev.shardlab.cli;

import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.scenario.Outcome;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code shardlab advise}. */
@Command(
    name = "advise",
    sortOptions = false,
    customSynopsis = "shardlab advise DATA --query FILE --shards N [--confidence 0.99] [OPTIONS]",
    description = "Find the smallest settings that make the answer right, and rewrite the search.")
final class AdviseCommand extends SearchCommand {
  @Option(
      names = "--confidence",
      paramLabel = "SHARE",
      description = "The share of trials in which the answer must be good. Default: 0.99.")
  double confidence = AccuracyTarget.DEFAULT.confidence();

  @Option(
      names = "--tolerance",
      paramLabel = "SHARE",
      description = "The relative error that a sketch may have. Default: 0.01.")
  double tolerance = AccuracyTarget.DEFAULT.tolerance();

  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "Trials to make. Default: by the confidence and the size of the data.")
  @Nullable Integer trials;

  AdviseCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    AccuracyTarget target = new AccuracyTarget(confidence, tolerance);
    run(
        trials,
        null,
        false,
        (indices, index, question, whatIf) ->
            new Outcome.Advised(index, indices.advise(index, question, whatIf, target)),
        new JudgingOptions());
    return 0;
  }
}
