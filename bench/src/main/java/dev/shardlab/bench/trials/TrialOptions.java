package dev.shardlab.bench.trials;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.MappingFile;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.json.Json;
import dev.shardlab.question.Question;
import java.net.URI;
import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that both commands take: the top ten of one field of one file. */
final class TrialOptions {
  @Parameters(paramLabel = "DATA", description = "One document a line, plain or gzipped.")
  Path data = Path.of("");

  @Option(names = "--mapping", required = true, description = "The body that creates the index.")
  Path mapping = Path.of("");

  @Option(names = "--field", required = true, description = "A keyword field.")
  String field = "";

  @Option(names = "--shards", description = "Default: 20.")
  int shards = 20;

  @Option(
      names = "--url",
      required = true,
      description = "A real engine, on which indices are created and deleted.")
  URI url = URI.create("");

  @Option(
      names = "--prefix",
      description = "Starts those indices' names. Default: shardlab-trials.")
  String prefix = "shardlab-trials";

  IndexDefinition definition() {
    Snippet written = ConsoleScript.body(TextFile.read(mapping));
    return MappingFile.parse(written).merged();
  }

  /** Its one aggregation is named after the field. */
  Question question() {
    ObjectNode body = Json.object();
    body.putObject("aggs").putObject(field).putObject("terms").put("field", field);
    return new Question(Snippet.json(body.toString(), Place.of("--field")));
  }
}
