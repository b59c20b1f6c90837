package dev.shardlab.cli;

import static java.util.Objects.requireNonNull;

import dev.shardlab.console.ConsoleScript;
import dev.shardlab.input.DataFiles;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FileDataset;
import dev.shardlab.input.Hints;
import dev.shardlab.input.InputException;
import dev.shardlab.input.MappingFile;
import dev.shardlab.input.Place;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.remote.ClusterUrl;
import dev.shardlab.input.remote.RemoteCluster;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Load;
import dev.shardlab.question.Question;
import dev.shardlab.time.Zones;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The data of a command that works on one file or one real index, and how to read it. */
final class DataOptions {
  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description =
          "NDJSON, bulk format, a JSON array or CSV, plain or compressed; a folder or a glob of them; - for standard input; or the URL of a real index, pattern, alias or data stream.")
  String data = "";

  @Option(
      names = "--mapping",
      paramLabel = "FILE",
      description =
          "The mapping and settings of an index or several, or an index template. Without it, types are inferred and shown.")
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

  @Mixin ClusterAccessOptions access = new ClusterAccessOptions();

  /** Further data, where the command takes any. */
  List<String> moreFiles = List.of();

  /** The command's other inputs, which may lie in the data's folder. */
  List<Path> otherFiles = List.of();

  private @Nullable RemoteCluster remote;

  /** Null if the data is a URL. */
  @Nullable Path file() {
    try {
      return ClusterUrl.isUrl(data) ? null : Path.of(data);
    } catch (InvalidPathException e) {
      throw new InputException(
          InputException.quote(data) + " cannot be a file's name: " + e.getReason());
    }
  }

  /** Loads the fields that these reads need of a file into a new index. */
  Load load(Lab lab, RequestReads fields, Question question, Terminal terminal) {
    return load(lab, fields, hints(), List.of(question), terminal);
  }

  /**
   * For a dashboard, the time zone is the viewer's. Only a table has its times in that zone too.
   *
   * @param assumed types for a file that has no mapping
   */
  Load loadForPanels(Lab lab, RequestReads fields, Map<String, String> assumed, Terminal terminal) {
    Hints given = hints();
    Map<String, String> all = new LinkedHashMap<>(mapping == null ? assumed : Map.of());
    all.putAll(given.types());
    ZoneId ofData = data.matches("(?i).*\\.[ct]sv(\\.\\w+)?") ? given.zone() : null;
    return load(
        lab, fields, new Hints(decimal, dates, ofData, all, given.split()), List.of(), terminal);
  }

  private Load load(
      Lab lab, RequestReads fields, Hints hints, List<Question> dryRuns, Terminal terminal) {
    access.requireNone();
    requireShards();
    Snippet written = mapping == null ? null : ConsoleScript.body(terminal.text(mapping));
    MappingFile definition = written == null ? null : MappingFile.parse(written);
    Dataset dataset = new FileDataset(files(terminal), definition, fields, hints, lab.progress());
    return lab.loader().load(Load.nameFor(dataset, fields), dataset, shards, written, dryRuns);
  }

  private DataFiles files(Terminal terminal) {
    Path first = requireNonNull(file());
    if (Terminal.isStandardInput(first) && moreFiles.isEmpty()) {
      return DataFiles.of(terminal.data(first));
    }
    List<Path> paths =
        Stream.concat(Stream.of(first), moreFiles.stream().map(name -> Place.of(name).path()))
            .toList();
    return DataFiles.find(
        paths, Stream.concat(otherFiles.stream(), Stream.ofNullable(mapping)).toList());
  }

  ClusterUrl url() {
    return ClusterUrl.parse(data);
  }

  /** The real cluster that the data names. */
  RemoteCluster remote(Terminal terminal) {
    requireShards();
    if (!moreFiles.isEmpty()) {
      throw new InputException(
          "unexpected argument ["
              + moreFiles.get(0)
              + "]: name several indices in one URL, with commas");
    }
    Hints given = hints();
    if (mapping != null
        || !new Hints(decimal, dates, null, given.types(), given.split()).equals(Hints.NONE)) {
      throw new InputException(
          "a real index has its own mapping: leave out --mapping, --type, --decimal, --dates and --split");
    }
    if (remote == null) {
      remote = new RemoteCluster(url(), access.options(terminal));
    }
    return remote;
  }

  private void requireShards() {
    if (shards != null && shards < 1) {
      throw new InputException("--shards must be 1 or more, not " + shards);
    }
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
}
