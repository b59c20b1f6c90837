package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Replays requests, and expects what real engines answered. In a file, a request is one line. Each
 * indented line below it names some engines, and gives their answer or the type of their error. A
 * request with no such line must succeed everywhere, and any other is sent only to the engines
 * named.
 */
class RecordedAnswersTest extends RestFixture {
  private static final List<String> FILES =
      List.of(
          "analysis",
          "score-functions",
          "join",
          "geo-shape",
          "geo-point",
          "positional",
          "rank-feature",
          "knn",
          "percolate",
          "scripted-metric",
          "scripted-values",
          "sort-keys",
          "suggest",
          "search-as-you-type",
          "scores",
          "highlight",
          "term-vectors",
          "aggregation-faults",
          "hit-faults",
          "refusals");

  /** Scores are floats, which differ in their last digits with the order of a sum. */
  private static final Comparator<JsonNode> SAME =
      (left, right) ->
          left.equals(right)
                  || (left.isNumber()
                      && right.isNumber()
                      && Math.abs(left.asDouble() - right.asDouble())
                          <= 1e-6 * Math.min(1e3, Math.abs(right.asDouble())))
              ? 0
              : 1;

  static Stream<Arguments> cases() {
    return FILES.stream()
        .flatMap(file -> Stream.of(Engine.values()).map(engine -> Arguments.of(file, engine)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void answers_areTheEngines(String file, Engine engine) throws IOException {
    restart(
        ClusterOptions.defaults()
            .withEngine(engine)
            .withNodes(2)
            .withTransport(new WireTransport()));
    String id = engine.name().toLowerCase(Locale.ROOT);
    List<String> differences = new ArrayList<>();
    for (String step : read(file).split("\n(?! )", -1)) {
      List<String> lines = step.lines().toList();
      if (lines.size() == 1 && !step.startsWith("#")) {
        ok(step.replace("}~", "}\n"));
      }
      for (String line : lines.stream().skip(1).toList()) {
        String[] enginesAndAnswer = line.strip().split(": ", 2);
        if (List.of(enginesAndAnswer[0].split(" ")).contains(id)) {
          JsonNode response = send(lines.get(0).replace("}~", "}\n")).json();
          JsonNode actual =
              response.has("error") ? response.at("/error/root_cause/0/type") : response;
          if (!Json.parse(enginesAndAnswer[1]).equals(SAME, actual)) {
            differences.add(
                "%s%n  wanted %s%n  but got %s%n"
                    .formatted(lines.get(0), enginesAndAnswer[1], response));
          }
        }
      }
    }
    assertThat(differences).isEmpty();
  }

  static String read(String file) throws IOException {
    try (InputStream text =
        RecordedAnswersTest.class.getResourceAsStream("recorded/" + file + ".txt")) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
