package dev.shardlab.cli;

import dev.shardlab.accuracy.Lab;
import dev.shardlab.accuracy.Load;
import dev.shardlab.accuracy.Question;
import dev.shardlab.accuracy.trial.Plan;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FileDataset;
import dev.shardlab.input.Hints;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputException;
import dev.shardlab.input.RequestFields;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.remote.IndexUrl;
import dev.shardlab.input.remote.RemoteDataset;
import dev.shardlab.input.remote.RemoteIndex;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The data of a command that works on one file or one real index, and how to read it. */
final class DataOptions {
  @Parameters(
      paramLabel = "DATA",
      description =
          "NDJSON, bulk format, a JSON array or CSV, plain or gzipped; - for standard input; or the URL of a real index.")
  String data = "";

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

  private @Nullable RemoteIndex remote;
  private boolean isFaithfulCopy;

  /** Null if the data is a URL. */
  @Nullable Path file() {
    try {
      return IndexUrl.isUrl(data) ? null : Path.of(data);
    } catch (InvalidPathException e) {
      throw new InputException(
          InputException.quote(data) + " cannot be a file's name: " + e.getReason());
    }
  }

  /** The real cluster's engine, or the default for a file. */
  Engine engine(Terminal terminal) {
    return file() == null ? remote(terminal).engine() : ClusterOptions.defaults().engine();
  }

  /** Loads the fields that the question reads into a new index. */
  Load load(Lab lab, String index, Question question, Plan plan, Terminal terminal) {
    if (shards != null && shards < 1) {
      throw new InputException("--shards must be 1 or more, not " + shards);
    }
    RequestFields fields = RequestFields.of(plan.searches(question));
    Hints hints = new Hints(decimal, dates, types);
    Path file = file();
    if (file == null && (mapping != null || !hints.equals(Hints.NONE))) {
      throw new InputException(
          "a real index has its own mapping: leave out --mapping, --type, --decimal and --dates");
    }
    Snippet written = mapping == null ? null : ConsoleScript.body(terminal.text(mapping));
    IndexDefinition definition =
        written == null ? null : IndexDefinition.parse(written.node(), written.place());
    Dataset dataset =
        file == null
            ? new RemoteDataset(remote(terminal), fields)
            : new FileDataset(terminal.data(file), definition, fields, hints, lab.progress());
    int count = shards == null ? dataset.definition().shards() : shards;
    isFaithfulCopy = file == null && count == dataset.definition().shards();
    return lab.load(index, dataset, count, written, List.of(question), question.readsSource());
  }

  /** The real index that was loaded, unless its copy has another number of shards. */
  Optional<RemoteIndex> original() {
    return Optional.ofNullable(isFaithfulCopy ? remote : null);
  }

  private RemoteIndex remote(Terminal terminal) {
    if (remote == null) {
      remote = new RemoteIndex(IndexUrl.parse(data), terminal.environment());
    }
    return remote;
  }
}
