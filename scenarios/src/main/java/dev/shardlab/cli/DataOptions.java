package dev.shardlab.cli;

import dev.shardlab.accuracy.Lab;
import dev.shardlab.accuracy.Load;
import dev.shardlab.accuracy.Question;
import dev.shardlab.accuracy.trial.Plan;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FileDataset;
import dev.shardlab.input.Hints;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputException;
import dev.shardlab.input.RequestFields;
import dev.shardlab.input.Snippet;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The data of a command that works on one file, and how to read it. */
final class DataOptions {
  @Parameters(
      paramLabel = "DATA",
      description =
          "NDJSON, bulk format, a JSON array or CSV, plain or gzipped; - for standard input.")
  Path data = Path.of("");

  @Option(
      names = "--mapping",
      paramLabel = "FILE",
      description = "The index's mapping and settings. Without it, types are inferred and shown.")
  @Nullable Path mapping;

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "Shards to spread the documents over. Default: the mapping's, or 1.")
  @Nullable Integer shards;

  @Option(
      names = "--type",
      paramLabel = "FIELD=TYPE",
      description = "The type of one field, such as zip=keyword. May be repeated.")
  Map<String, String> types = new LinkedHashMap<>();

  @Option(
      names = "--decimal",
      paramLabel = "point|comma",
      description = "The decimal mark, where the data leaves it open.")
  Hints.Decimal decimal = Hints.Decimal.AUTO;

  @Option(
      names = "--dates",
      paramLabel = "dmy|mdy",
      description =
          "Whether 01/02/2024 starts with the day or the month, where the data leaves it open.")
  Hints.DateOrder dates = Hints.DateOrder.AUTO;

  /** Loads the fields that the question reads into a new index. */
  Load load(Lab lab, String index, Question question, Plan plan, Terminal terminal) {
    if (shards != null && shards < 1) {
      throw new InputException("--shards must be 1 or more, not " + shards);
    }
    Snippet written = mapping == null ? null : ConsoleScript.body(terminal.text(mapping));
    IndexDefinition definition =
        written == null ? null : IndexDefinition.parse(written.node(), written.place());
    Dataset dataset =
        new FileDataset(
            terminal.data(data),
            definition,
            RequestFields.of(plan.searches(question)),
            new Hints(decimal, dates, types),
            lab.progress());
    return lab.load(
        index,
        dataset,
        shards == null ? dataset.definition().shards() : shards,
        written,
        List.of(question),
        question.readsSource());
  }
}
