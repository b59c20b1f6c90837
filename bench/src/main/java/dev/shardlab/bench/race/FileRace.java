package dev.shardlab.bench.race;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fails if the two disagree on the top term or its count. */
@Command(
    name = "FileRace",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description =
        "Times shardlab measure of a list with a metric against DuckDB's truth alone, whole process against whole process.")
public final class FileRace implements Callable<Integer> {
  @Option(names = "--launcher", description = "The shardlab script.")
  private String launcher = "./shardlab";

  @Option(names = "--generate", description = "flights, orders or weblogs.")
  private String generator = "orders";

  @Option(names = "--field", description = "The field whose top ten are listed.")
  private String field = "customer";

  @Option(names = "--metric", description = "The field that is averaged for each.")
  private String metric = "total";

  @Option(names = "--documents")
  private int documents = 2_000_000;

  @Option(names = "--shards")
  private int shards = 5;

  @Option(names = "--rounds")
  private int rounds = 5;

  @Option(
      names = "--folder",
      description = "Where the files are written, unless they are there already.")
  private Path folder = Path.of("target", "file-race");

  @Parameters(
      paramLabel = "DUCKDB",
      description = "A command that prints the result of the SQL in one more argument.")
  private List<String> duckDb = List.of("duckdb", "-csv", "-c");

  public static void main(String[] arguments) {
    System.exit(Benchmarks.commandLine(new FileRace()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Generator data = Generator.named(generator, documents);
    String stem = Files.createDirectories(folder).resolve(generator + "-" + documents).toString();
    if (!Files.exists(Path.of(stem + ".ndjson.gz"))) {
      write(data, stem);
    }
    Path query =
        Files.writeString(
            folder.resolve("query.json"),
            """
            {"aggs": {"top": {"terms": {"field": "%s"}, "aggs": {"mean": {"avg": {"field": "%s"}}}}}}
            """
                .formatted(field, metric));
    Path mapping =
        Files.write(
            folder.resolve("mapping.json"),
            Json.bytes(IndexDefinition.EMPTY.withTypes(data.types()).body()));
    System.out.println("| File | Shardlab, s | DuckDB, s | Times as long |\n|---|--:|--:|--:|");
    race("NDJSON", stem + ".ndjson", query);
    race("CSV", stem + ".csv", query);
    race("NDJSON, gzip", stem + ".ndjson.gz", query);
    race("NDJSON with a mapping", stem + ".ndjson", query, "--mapping=" + mapping);
    return 0;
  }

  private void race(String title, String file, Path query, String... options) {
    List<String> measure =
        new ArrayList<>(
            List.of(
                launcher,
                "measure",
                file,
                "--query=" + query,
                "--shards=" + shards,
                "--format=json"));
    measure.addAll(List.of(options));
    List<String> select = new ArrayList<>(duckDb);
    select.add(
        "SELECT \"%s\", count(*), avg(\"%s\") FROM '%s' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10"
            .formatted(field, metric, file));
    // This also fills the page cache, and has the launcher make its archive.
    requireAgreement(Json.parse(run(measure)), run(select));
    List<Double> millis =
        List.copyOf(
            new Stopwatch(0, rounds)
                .medians(
                    new TreeMap<>(
                        Map.<Integer, Runnable>of(0, () -> run(measure), 1, () -> run(select))))
                .values());
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %.2f | %.2f |%n",
        title,
        millis.get(0) / 1e3,
        millis.get(1) / 1e3,
        millis.get(0) / millis.get(1));
  }

  private static void requireAgreement(JsonNode measured, String selected) {
    JsonNode first =
        measured.at("/aggregations/top").findParents("true_rank").stream()
            .filter(row -> row.path("true_rank").asInt() == 1)
            .findFirst()
            .orElseThrow();
    String row =
        Pattern.quote(first.path("key").asText()) + "\\W+" + first.path("true").asLong() + "\\b";
    if (!Pattern.compile(row).matcher(selected).find()) {
      throw new IllegalStateException(
          "Shardlab's truth starts with " + first + ", and DuckDB gives " + selected);
    }
  }

  private static String run(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed");
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The table has the fields of the first document that are neither objects nor arrays. */
  private void write(Generator data, String stem) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (OutputStream lines =
            new BufferedOutputStream(Files.newOutputStream(Path.of(stem + ".ndjson")));
        JsonGenerator table =
            new CsvFactory().createGenerator(Files.newOutputStream(Path.of(stem + ".csv")))) {
      List<String> columns = List.of();
      for (int count = 0; count < documents; count++) {
        ObjectNode document = data.next(random, (double) count / documents);
        if (count == 0) {
          columns =
              document
                  .propertyStream()
                  .filter(own -> own.getValue().isValueNode())
                  .map(Map.Entry::getKey)
                  .toList();
          table.writeArray(columns.toArray(String[]::new), 0, columns.size());
        }
        table.writeArray(
            columns.stream().map(name -> document.path(name).asText()).toArray(String[]::new),
            0,
            columns.size());
        lines.write(Json.bytes(document));
        lines.write('\n');
      }
    }
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(Path.of(stem + ".ndjson.gz")))) {
      Files.copy(Path.of(stem + ".ndjson"), packed);
    }
  }
}
