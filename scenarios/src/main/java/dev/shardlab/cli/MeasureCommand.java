package dev.shardlab.cli;

import dev.shardlab.accuracy.Lab;
import dev.shardlab.accuracy.Load;
import dev.shardlab.accuracy.Question;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.input.InputException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code shardlab measure}. */
@Command(
    name = "measure",
    sortOptions = false,
    customSynopsis = "shardlab measure DATA --query FILE --shards N [--mapping FILE] [OPTIONS]",
    description = "Show what the engine reports for one search on one file, beside the truth.")
final class MeasureCommand implements Callable<Integer> {
  private static final String INDEX = "data";

  @Option(
      names = "--query",
      required = true,
      paramLabel = "FILE",
      description = "The search: its JSON body, a Console request or a curl command.")
  Path query = Path.of("");

  @Mixin DataOptions data = new DataOptions();

  @Option(names = "--all", description = "Print every row of long lists.")
  boolean everyRow;

  @Mixin CommonOptions common = new CommonOptions();

  private final Terminal terminal;

  MeasureCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (Stream.of(query, data.data, data.mapping)
            .filter(path -> path != null && Terminal.isStandardInput(path))
            .count()
        > 1) {
      throw new InputException(
          "only one of the data, the query and the mapping can come from standard input");
    }
    // The clock stands still, so that "now" is the same for the answer and for the truth.
    ClusterOptions options =
        common
            .applyTo(ClusterOptions.defaults())
            .withClock(Clock.fixed(Instant.now(), ZoneOffset.UTC));
    try (ProgressLine progress = terminal.progress();
        Lab lab = new Lab(options, progress)) {
      Question question = new Question(ConsoleScript.body(terminal.text(query)));
      Load load = data.load(lab, INDEX, question, terminal);
      common
          .report(terminal, everyRow)
          .single(load, lab.measure(INDEX, question, load.pathsSeen()));
    }
    return 0;
  }
}
