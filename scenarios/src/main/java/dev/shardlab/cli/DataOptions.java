package dev.shardlab.cli;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FileDataset;
import dev.shardlab.input.Hints;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputException;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.remote.IndexUrl;
import dev.shardlab.input.remote.RemoteDataset;
import dev.shardlab.input.remote.RemoteIndex;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Load;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.question.Question;
import dev.shardlab.time.Zones;
import dev.shardlab.trial.WhatIf;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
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
      index = "0",
      paramLabel = "DATA",
      description =
          "NDJSON, bulk format, a JSON array or CSV, plain or compressed; - for standard input; or the URL of a real index.")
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

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description =
          "The zone of the times that name none, such as Europe/Paris or +02:00. Default: UTC.")
  @Nullable String zone;

  @Option(
      names = "--split",
      paramLabel = "FIELD",
      description = "A column whose cells hold several values, as in \"a, b\". May be repeated.")
  List<String> split = new ArrayList<>();

  @Option(
      names = "--no-split",
      paramLabel = "FIELD",
      description =
          "A column of Kibana's export whose commas belong to the values. May be repeated.")
  List<String> whole = new ArrayList<>();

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
  Load load(Lab lab, Engine engine, Question question, WhatIf whatIf, Terminal terminal) {
    return load(
        lab, question.reads(engine).plus(whatIf.reads()), hints(), List.of(question), terminal);
  }

  /**
   * For a dashboard, the time zone is the viewer's. Only a table has its times in that zone too.
   *
   * @param assumed types for a file that has no mapping
   */
  Load loadForPanels(Lab lab, RequestReads fields, Map<String, String> assumed, Terminal terminal) {
    Hints given = hints();
    Map<String, String> all =
        new LinkedHashMap<>(file() != null && mapping == null ? assumed : Map.of());
    all.putAll(given.types());
    ZoneId ofData = data.matches("(?i).*\\.[ct]sv(\\.\\w+)?") ? given.zone() : null;
    return load(
        lab, fields, new Hints(decimal, dates, ofData, all, given.split()), List.of(), terminal);
  }

  private Load load(
      Lab lab, RequestReads fields, Hints hints, List<Question> dryRuns, Terminal terminal) {
    if (shards != null && shards < 1) {
      throw new InputException("--shards must be 1 or more, not " + shards);
    }

    Path file = file();
    if (file == null && (mapping != null || !hints.equals(Hints.NONE))) {
      throw new InputException(
          "a real index has its own mapping: leave out --mapping, --type, --decimal, --dates, --time-zone and --split");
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
    return lab.loader().load(nameFor(dataset, fields), dataset, count, written, dryRuns);
  }

  /** The real index that was loaded, unless its copy has another number of shards. */
  Optional<RemoteIndex> original() {
    return Optional.ofNullable(isFaithfulCopy ? remote : null);
  }

  private Hints hints() {
    Map<String, Boolean> splits = new LinkedHashMap<>();
    split.forEach(field -> splits.put(field, true));
    for (String field : whole) {
      if (split.contains(field)) {
        throw new InputException(field + " is given to both --split and --no-split");
      }
      splits.put(field, false);
    }
    return new Hints(decimal, dates, zone == null ? null : Zones.parse(zone), types, splits);
  }

  /** A dump of one index keeps its name where the search can see that. */
  private static String nameFor(Dataset dataset, RequestReads reads) {
    if (dataset.indices().size() == 1 && reads.names(MetaFields.INDEX)) {
      return dataset.indices().get(0);
    }
    return dataset.indices().size() > 1 && dataset.indices().contains("data") ? "all-data" : "data";
  }

  private RemoteIndex remote(Terminal terminal) {
    if (remote == null) {
      remote = new RemoteIndex(IndexUrl.parse(data), terminal.environment());
    }
    return remote;
  }
}
