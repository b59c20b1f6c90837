package dev.shardlab.cli;

import dev.shardlab.advice.Explainer;
import dev.shardlab.scenario.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code shardlab explain}. */
@Command(
    name = "explain",
    sortOptions = false,
    customSynopsis = "shardlab explain DATA --query FILE --shards N --key TERM [OPTIONS]",
    description = "Show on which shards a term lost its documents.")
final class ExplainCommand extends SearchCommand {
  @Option(
      names = "--key",
      paramLabel = "TERM",
      description =
          "The term. Without one, each term of the true and the reported list gets a row.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--aggregation",
      paramLabel = "NAME",
      description = "The list that has it, by name or as outer>inner. Default: the first.")
  @Nullable String aggregation;

  @Option(
      names = "--in",
      paramLabel = "KEY",
      description =
          "The bucket that an inner list is in. One for each list above it, outermost first.")
  List<String> within = new ArrayList<>();

  ExplainCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Explainer.Subject subject = new Explainer.Subject(aggregation, within, keys);
    run(
        null,
        null,
        false,
        (indices, index, question, whatIf) ->
            new Outcome.Explained(index, indices.explain(index, question, whatIf, subject)),
        new JudgingOptions());
    return 0;
  }
}
