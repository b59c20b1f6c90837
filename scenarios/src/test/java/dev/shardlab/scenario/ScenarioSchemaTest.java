package dev.shardlab.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.json.Json;
import dev.shardlab.search.TermsReduce;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the schema that editors use to what the reader takes, in both directions. */
class ScenarioSchemaTest {
  private static final JsonNode JSON =
      Json.parse(TextFile.read(Path.of("scenario.schema.json")).text());
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(JSON);
  private static final Pattern OPTION_READ =
      Pattern.compile("(?:options\\.\\w+\\(|\\(options, )\"(\\w+)\"");

  static List<Path> samples() throws IOException {
    try (Stream<Path> bundled = Files.list(Path.of(""))) {
      return Stream.concat(
              bundled.filter(file -> file.toString().endsWith(".yaml")).sorted(),
              Stream.of(Path.of("src/test/resources/dev/shardlab/scenario/every-option.yaml")))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aSample_suitsBoth(Path file) {
    assertThat(read(TextFile.read(file)).steps()).isNotEmpty();
    assertThat(SCHEMA.validate(tree(TextFile.read(file)))).isEmpty();
  }

  @Test
  void everyOptionOfTheSchema_isInASample() throws IOException {
    List<JsonNode> samples =
        samples().stream().map(TextFile::read).map(ScenarioSchemaTest::tree).toList();

    assertThat(options())
        .allMatch(name -> samples.stream().anyMatch(sample -> sample.findValue(name) != null));
  }

  @Test
  void everyOptionThatAStepReads_isInTheSchema() throws IOException {
    try (Stream<Path> sources = Files.list(Path.of("src/main/java/dev/shardlab/scenario"))) {
      List<String> read =
          sources
              .filter(Files::isRegularFile)
              .flatMap(source -> OPTION_READ.matcher(TextFile.read(source).text()).results())
              .map(call -> call.group(1))
              .toList();

      assertThat(read).contains("sweep", "trials").isSubsetOf(options());
    }
  }

  @Test
  void theStepsAndChoices_areTheReaders() {
    String steps =
        String.join(", ", names(JSON.at("/definitions/steps/items/properties")).sorted().toList());

    assertThatThrownBy(() -> read(new TextFile("a.yaml", "steps: [{zzzzzz: 1}]")))
        .hasMessageEndingWith("use " + steps);
    assertThat(
            JSON.findValues("enum").stream()
                .map(list -> list.valueStream().map(JsonNode::asText).toList().toString()))
        .contains(List.of(Engine.values()).toString(), List.of(TermsReduce.values()).toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{title: No steps}",
        "{cluster: {engine: es6}, steps: []}",
        "{steps: [{lode: {index: a, generate: flights}}]}",
        "{steps: [{load: {index: a}}]}",
        "{steps: [{load: {generate: flights}}]}",
        "{steps: [{load: {index: a, generate: flights, shards: 0}}]}",
        "{steps: [{load: {index: a, generate: {k: {valeus: 3}}}}]}",
        "{steps: [{console: GET /, expect: {http_status: 200}}]}",
        "{steps: [{console: GET /}, {expect: {http_status: {above: 3}}}]}",
        "{steps: [{measure: {index: a}}]}",
        "{steps: [{measure: {index: a, layout: routing, search: {aggs: {n: {max: {field: n}}}}}}]}",
        "{steps: [{explain: {index: a, trials: 3, search: {aggs: {n: {max: {field: n}}}}}}]}"
      })
  void aMistake_suitsNeither(String yaml) {
    TextFile file = new TextFile("a.yaml", yaml);

    assertThatThrownBy(() -> read(file)).isInstanceOf(InputException.class);
    assertThat(SCHEMA.validate(tree(file))).isNotEmpty();
  }

  private static List<String> options() {
    List<String> names = new ArrayList<>();
    collectOptions(JSON, names);
    return names;
  }

  private static void collectOptions(JsonNode schema, List<String> names) {
    names(schema.path("properties")).forEach(names::add);
    schema.forEach(part -> collectOptions(part, names));
  }

  private static Stream<String> names(JsonNode object) {
    return object.propertyStream().map(Map.Entry::getKey);
  }

  private static Scenario read(TextFile file) {
    return new ScenarioReader(Map.of(), cluster -> cluster).read(file, Path.of(""));
  }

  private static JsonNode tree(TextFile file) {
    return Snippet.yaml(file).node();
  }
}
