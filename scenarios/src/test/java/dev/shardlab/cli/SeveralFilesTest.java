package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data in several files, and mappings as a cluster gives them. */
class SeveralFilesTest {
  private static final String SEARCH =
      "{\"aggs\": {\"top\": {\"terms\": {\"field\": \"code\", \"size\": 2, \"shard_size\": 2}}}}";
  private static final String KEYWORD =
      "'settings': {'number_of_shards': 3}, 'mappings': {'properties': {'code': {'type': 'keyword'}}}";

  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.createDirectory(directory.resolve("days"));
    write("whole.csv", rows(0, 300));
    write("days/logs-1.csv", rows(0, 100));
    write("days/logs-2.csv", rows(100, 300));
    write("days/README.txt", "Made up.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "days/logs-1.csv days/logs-2.csv",
        "DIR/days",
        "DIR/days/logs-*.csv",
        "DIR/d*/logs-?.csv days/logs-2.csv"
      })
  void theParts_giveWhatTheWholeDoes(String data) {
    assertThat(
            measure(data + " --shards 4").json().<ObjectNode>deepCopy().<ObjectNode>without("data"))
        .isEqualTo(
            measure("whole.csv --shards 4")
                .json()
                .<ObjectNode>deepCopy()
                .<ObjectNode>without("data"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{'index_patterns': ['logs-*'], 'priority': 1, 'data_stream': {}, 'template': {%s}}",
        "{'index_templates': [{'name': 'logs', 'index_template': {'index_patterns': ['l*'], 'composed_of': [], 'template': {%s}}}]}",
        "{'template': {%s, 'aliases': {}}, 'overlapping': []}",
        "{'logs': {'order': 0, 'index_patterns': ['l*'], %s}}",
        "{'a': {'mappings': {'properties': {'code': {'type': 'long'}}}}, 'b': {%s, 'data_stream': 'logs'}}"
      })
  void aTemplate_isAMapping(String template) throws IOException {
    write("template.json", template.formatted(KEYWORD));
    write("index.json", "{" + KEYWORD + "}");

    assertThat(
            measure("whole.csv --mapping template.json")
                .json()
                .<ObjectNode>deepCopy()
                .<ObjectNode>without("data"))
        .isEqualTo(
            measure("whole.csv --mapping index.json")
                .json()
                .<ObjectNode>deepCopy()
                .<ObjectNode>without("data"));
  }

  @Test
  void filesThatAreNamedAsTheMappingsIndices_areThoseIndices() throws IOException {
    write(
        "indices.json",
        "{'logs-1': {%s}, 'logs-2': {%s}}".formatted(KEYWORD, KEYWORD.replace("3", "5")));

    JsonNode result = measure("DIR/days --mapping indices.json").json();

    assertThat(result.path("shards").asInt()).isEqualTo(8);
    assertThat(result.at("/data/indices")).hasToString("[\"logs-1\",\"logs-2\"]");
    assertThat(result.at("/data/notes/0").asText()).contains("README.txt");
    assertThat(result.path("scope").asText()).startsWith("This holds for these documents");
  }

  @Test
  void aFault_isNamedWithItsOwnFileAndLine() throws IOException {
    write("days/logs-3.csv", "code,note\n1,a\nseven,b\n");
    write("other.ndjson", "{'code': 1}");
    write("composed.json", "{'index_patterns': ['l*'], 'composed_of': ['base']}");

    measure("DIR/days --type code=long").assertRefused("days/logs-3.csv:3: ");
    measure("whole.csv other.ndjson").assertRefused("other.ndjson: this file has another format");
    write("years.csv", "Code,note\n1,x\n");
    measure("whole.csv years.csv")
        .assertRefused("years.csv: the column \"Code\" is \"code\" in an earlier file");
    measure("DIR/nights/*.csv").assertRefused("nights: no such file");
    measure("DIR/days/*.tsv").assertRefused("days/*.tsv: no file matches");
    measure("whole.csv --mapping composed.json")
        .assertRefused("composed.json:1: this template is composed of others");
  }

  private static String rows(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(n -> n * n % 23 + ",x\n")
        .collect(Collectors.joining("", "code,note\n", ""));
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(directory.resolve(name), text.replace('\'', '"'));
  }

  private Invocation measure(String arguments) {
    return Invocation.of(
        directory,
        SEARCH,
        "measure --query - --format json " + arguments.replace("DIR", directory.toString()));
  }
}
