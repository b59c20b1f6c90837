package dev.shardlab.aggregation.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import dev.shardlab.sketch.Samples;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real engines' figures, quirks and refusals, on made-up documents. */
class EngineAnswersTest {
  private static final String MAPPING =
      "{'properties': {'v': {'type': 'double'}, 'b': {'type': 'boolean'}, 't': {'type': 'date'}, 'g': {'type': 'geo_point'}, 'u': {'type': 'unsigned_long'}}}";
  private static final List<Snapshot> SAMPLES = List.of(samples(0, 4000), samples(4000, 6000));
  private static final Snapshot FEW =
      TestShards.of(
          MAPPING,
          "{'v': [1, 2], 'b': true, 't': 1600000000000, 'g': [170, 10], 'u': 4}",
          "{'v': 3, 'b': false, 'g': [-160, -20]}");

  @ParameterizedTest
  @CsvSource({
    "ES8, 9108.03576209421, 21636.707780355035",
    "OS3, 9189.84328898958, 21988.19660845959"
  })
  void mergingDigests_ofTwoShards_agreeWithTheEngine(
      Engine engine, double percentile, double deviation) {
    JsonNode answer =
        TestAggregator.on(engine)
            .answer(
                "{'p': {'percentiles': {'field': 'v', 'percents': 30}}, 'd': {'median_absolute_deviation': {'field': 'v', 'compression': 100}}}",
                SAMPLES);
    assertThat(answer.at("/p/values/30.0").asDouble()).isCloseTo(percentile, within(1e-8));
    assertThat(answer.at("/d/value").asDouble()).isCloseTo(deviation, within(1e-8));
  }

  @ParameterizedTest
  @CsvSource({"ES7, 21671.552293886743", "ES8, 21893.602289785576", "OS3, 22380.61666920865"})
  void medianAbsoluteDeviation_ofOneShard_agreesWithTheEngine(Engine engine, double deviation) {
    JsonNode answer =
        answer(
            engine,
            "{'median_absolute_deviation': {'field': 'v', 'compression': 100}}",
            SAMPLES.get(0));
    assertThat(answer.get("value").asDouble()).isCloseTo(deviation, within(1e-8));
  }

  @Test
  void cardinality_makesTheEnginesMistake() {
    String request = "{'it': {'cardinality': {'field': 'v', 'precision_threshold': 100}}}";
    assertThat(TestAggregator.on(Engine.ES7).answer(request, SAMPLES).at("/it/value").asLong())
        .isEqualTo(5690);
    assertThat(
            TestAggregator.on(Engine.ES7).truth().answer(request, SAMPLES).at("/it/value").asLong())
        .isEqualTo(6000);
  }

  @Test
  void formattedBooleansAndUnsignedLongs_areQuotedOnlyInDeviations() {
    JsonNode flags = answer(Engine.OS2, "{'extended_stats': {'field': 'b'}}", FEW);
    assertThat(flags.get("max_as_string")).hasToString("true");
    assertThat(flags.get("std_deviation_as_string")).hasToString("\"true\"");
    assertThat(answer(Engine.OS2, "{'stats': {'field': 'u'}}", FEW).get("sum_as_string"))
        .hasToString("4.0");
  }

  @ParameterizedTest
  @CsvSource({"ES7, max, false", "ES8, max, true", "ES8, avg, false"})
  void format_isLostToAFirstShardThatLacksTheField(Engine engine, String type, boolean formatted) {
    JsonNode answer =
        answer(
            engine, "{'" + type + "': {'field': 't'}}", TestShards.of("{}", "{'other': 1}"), FEW);
    assertThat(answer.has("value_as_string")).isEqualTo(formatted);
  }

  @ParameterizedTest
  @CsvSource({"true, 170, -160", "false, -160, 170"})
  void geoBounds_crossTheDateLineIfAllowed(boolean wrap, double left, double right) {
    JsonNode box =
        answer(Engine.ES7, "{'geo_bounds': {'field': 'g', 'wrap_longitude': " + wrap + "}}", FEW)
            .get("bounds");
    assertThat(box.at("/top_left/lon").asDouble()).isCloseTo(left, within(1e-6));
    assertThat(box.at("/bottom_right/lon").asDouble()).isCloseTo(right, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({"ES7, 1.0", "ES8, 0.9999999823048711"})
  void missingPoint_isRoundedOnlyByElasticsearch8(Engine engine, double lat) {
    assertThat(
            answer(engine, "{'geo_centroid': {'field': 'absent', 'missing': '1,2'}}", FEW)
                .at("/location/lat")
                .asDouble())
        .isEqualTo(lat);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ES7 | {'percentiles': {'field': 'v', 'percents': [101]}}                    | from 0 to 100
      ES8 | {'percentiles': {'field': 'v', 'percents': [5, 5]}}                   | each percent once
      ES7 | {'percentiles': {'field': 'v', 'tdigest': {}, 'hdr': {}}}             | Only one percentiles method
      ES7 | {'percentiles': {'field': 'v', 'tdigest': {'execution_hint': 'x'}}}   | unknown field [execution_hint]
      ES7 | {'percentile_ranks': {'field': 'v'}}                                  | one or more numbers
          OS2 | {'percentiles': {'field': 'v', 'percents': null}}                     | expected a value
      ES7 | {'median_absolute_deviation': {'field': 't'}}                         | is not supported
      ES7 | {'extended_stats': {'field': 'v', 'sigma': -1}}                       | Found [-1.0] in [it]
      ES7 | {'cardinality': {'field': 'v', 'format': '0'}}                        | unknown field [format]
      ES8 | {'cardinality': {'field': 'v', 'execution_hint': 'ordinals'}}         | Unknown execution_hint
      ES8 | {'weighted_avg': {'value': {'field': 'b'}, 'weight': {'field': 'v'}}} | more than one weight
      """)
  void badRequest_isRefusedWithItsCause(Engine engine, String request, String reason) {
    assertThatThrownBy(() -> answer(engine, request, FEW))
        .isInstanceOf(EngineException.class)
        .hasMessageContaining(reason);
  }

  private static JsonNode answer(Engine engine, String request, Snapshot... shards) {
    return TestAggregator.on(engine).answer("{'it': " + request + "}", List.of(shards)).get("it");
  }

  private static Snapshot samples(int from, int to) {
    return TestShards.of(
        MAPPING,
        IntStream.range(from, to)
            .mapToObj(i -> "{'v': " + Samples.value(i) + "}")
            .toArray(String[]::new));
  }
}
