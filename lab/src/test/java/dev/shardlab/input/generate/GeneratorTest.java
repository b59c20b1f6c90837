package dev.shardlab.input.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.Progress;
import dev.shardlab.input.RequestReads;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
  @ParameterizedTest
  @ValueSource(strings = {"flights", "orders", "weblogs"})
  void seed_decidesTheDocuments(String name) {
    Generator generator = Generator.named(name, 50);
    assertThat(documents(generator, 50, 1))
        .isEqualTo(documents(generator, 50, 1))
        .isNotEqualTo(documents(generator, 50, 2));
    assertThat(documents(generator, 50, 1))
        .allSatisfy(
            document -> assertThat(generator.types().keySet()).containsAll(document::fieldNames));
  }

  @Test
  void flights_haveFlatOriginsAndSkewedDestinations() {
    List<ObjectNode> flights = documents(new Flights(), 13_000, 0);
    List<Long> origins = countsOf("Origin", flights);
    assertThat(origins).hasSize(156);
    assertThat(origins.get(0)).isBetween(230L, 340L);
    assertThat(origins.get(9)).isBetween(125L, 175L);
    assertThat(countsOf("Dest", flights).get(0)).isBetween(550L, 850L);
  }

  @Test
  void customFields_followTheirDistributions() {
    CustomFields generator = new CustomFields();
    Json.parse(
            """
        {"even": {"values": 4}, "skewed": {"distribution": "zipf", "values": 100, "skew": 2}, "size": {"distribution": "lognormal", "median": 50}}""")
        .forEachEntry(
            (name, spec) ->
                Options.read(name, Options.PARSING, spec, options -> generator.add(name, options)));
    List<ObjectNode> documents = documents(generator, 10_000, 0);
    assertThat(countsOf("even", documents))
        .hasSize(4)
        .allSatisfy(count -> assertThat(count).isBetween(2_350L, 2_650L));
    List<Long> skewed = countsOf("skewed", documents);
    assertThat((double) skewed.get(0) / skewed.get(1)).isCloseTo(4, within(0.4));
    assertThat(documents.stream().filter(document -> document.path("size").asDouble() < 50).count())
        .isBetween(4_800L, 5_200L);
  }

  private static List<ObjectNode> documents(Generator generator, int count, long seed) {
    List<ObjectNode> documents = new ArrayList<>();
    new GeneratedDataset(
            "test", generator, IndexDefinition.EMPTY, count, seed, RequestReads.EVERYTHING)
        .forEach(document -> documents.add(document.fields()), Progress.SILENT);
    return documents;
  }

  private static List<Long> countsOf(String field, List<ObjectNode> documents) {
    return documents.stream()
        .collect(Collectors.groupingBy(document -> document.path(field), Collectors.counting()))
        .values()
        .stream()
        .sorted(Comparator.reverseOrder())
        .toList();
  }
}
