package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.ingest.pipeline.IngestPipelines;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.network.Address;
import dev.shardlab.serialization.NodeMessages;
import dev.shardlab.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@link IngestAnswersTest} cannot record: the clock, other engines, and limits. */
class IngestApiTest extends RestFixture {
  private static final String STREAMS =
      "PUT /_index_template/logs {'index_patterns': ['logs-*'], 'data_stream': {}}";

  @Test
  void time_comesFromTheClustersClock() {
    restart(
        ClusterOptions.defaults()
            .withEngine(Engine.ES8)
            .withClock(Clock.fixed(Instant.parse("2021-03-04T05:06:07.089Z"), ZoneOffset.UTC)));
    ok(STREAMS);
    ok(
        "PUT /_ingest/pipeline/p {'processors': [{'set': {'field': '@timestamp', 'value': '{{_ingest.timestamp}}'}}, {'date': {'field': 'day', 'formats': ['MMM d'], 'target_field': 'day'}}, {'script': 'ctx.now = new Date().getTime()'}]}");

    assertThat(ok("POST /logs-a/_doc?pipeline=p&refresh {'day': 'May 6'}").path("_index").asText())
        .isEqualTo(".ds-logs-a-2021.03.04-000001");
    assertThat(ok("GET /logs-*/_search").at("/hits/hits/0/_source"))
        .isEqualTo(
            json(
                "{'@timestamp': '2021-03-04T05:06:07.089Z', 'day': '2021-05-06T00:00:00.000Z', 'now': 1614834367089}"));
  }

  @Test
  void elasticsearch_hasItsOwnOptions_andKeepsAPipelineInUse() {
    ok(
        "PUT /_ingest/pipeline/p {'_meta': {}, 'processors': [{'set': {'field': 'b.c', 'copy_from': 'a'}}, {'set': {'field': 'b.d', 'value': 1}}, {'remove': {'keep': 'b.c'}}]}");
    ok("PUT /books {'settings': {'default_pipeline': 'p'}}");
    ok("PUT /books/_doc/1 {'a': [1]}");

    assertAnswer("GET /books/_source/1", "{'b': {'c': [1]}}");
    assertRefused("DELETE /_ingest/pipeline/p", 400, "illegal_argument");
    assertThat(send("PUT /_ingest/pipeline/q {'processors': [{'geoip': {'field': 'ip'}}]}").text())
        .contains("the processor [geoip] is not supported by Shardlab");
  }

  @Test
  void exampleOfTheDocs_findsItsDocument() throws IOException {
    String example = Files.readString(Path.of("../docs/ingest.md")).split("```(console)?\n", -1)[1];
    JsonNode last = Json.object();
    for (String request : example.split("\n\n", -1)) {
      last = ok(request.replaceFirst(" ", " /").replaceFirst("\n", " "));
    }

    assertThat(last.at("/hits/hits/0/_source/client").asText()).isEqualTo("10.0.0.1");
  }

  @ParameterizedTest
  @EnumSource(names = {"ES8", "OS2"})
  void dataStream_isSearchedAndChangedByItsName(Engine engine) {
    switchTo(engine);
    ok(STREAMS);
    ok("POST /logs-a/_doc?refresh {'@timestamp': 5}");
    ok("POST /logs-a/_rollover");
    ok("POST /logs-a/_doc?refresh {'@timestamp': 7}");
    ok("POST /logs-b/_doc?refresh {'@timestamp': 9}");

    assertThat(ok("GET /_count {'query': {'term': {'_index': 'logs-a'}}}").path("count").asInt())
        .isEqualTo(2);
    assertThat(count("logs-*,-logs-a")).isOne();
    assertThat(
            ok("GET /_data_stream/logs-a/_stats").at("/data_streams/0/maximum_timestamp").asInt())
        .isEqualTo(7);
    assertThat(ok("POST /logs-a/_update_by_query").path("updated").asInt()).isEqualTo(2);
    assertThat(
            ok("POST /_reindex {'source': {'index': 'logs-a'}, 'dest': {'index': 'logs-b', 'op_type': 'create'}}")
                .path("created")
                .asInt())
        .isEqualTo(2);
  }

  @Test
  void dataStream_needsADateAsItsTimestamp() {
    ok(
        "PUT /_index_template/t {'index_patterns': ['t'], 'data_stream': {}, 'template': {'mappings': {'properties': {'@timestamp': {'type': 'keyword'}}}}}");

    assertThat(send("PUT /_data_stream/t").text()).contains("must be of type [date]");
  }

  @Test
  void checkpoint_bringsBackDocumentsAndMetadata_asOftenAsAsked() {
    load("books", 3, 20);
    ok(STREAMS);
    ok("POST /logs-a/_doc {'@timestamp': 1}");
    ok("PUT /_ingest/pipeline/p {'processors': []}");
    ok("PUT /_shardlab/checkpoint/start");
    for (int round = 0; round < 3; round++) {
      ok("POST /books/_delete_by_query?refresh {'query': {'term': {'kind': 'k1'}}}");
      assertThat(ok("GET /books/_search?size=0").at("/hits/total/value").asInt()).isEqualTo(13);
      ok("PUT /books/_settings {'blocks.read_only': true}");
      ok("PUT /other");
      ok("POST /logs-a/_rollover");
      ok("DELETE /_ingest/pipeline/p");

      ok("POST /_shardlab/checkpoint/start/_restore");

      assertThat(ok("GET /books/_search?size=0").at("/hits/total/value").asInt()).isEqualTo(20);
      assertThat(count("_all")).isEqualTo(21);
      assertThat(send("HEAD /other").status()).isEqualTo(404);
      assertThat(ok("GET /_data_stream/logs-a").at("/data_streams/0/generation").asInt()).isOne();
      ok("GET /_ingest/pipeline/p");
    }
    ok("GET /_cluster/health?wait_for_status=green");
    assertAnswer("GET /_shardlab/checkpoint", "{'checkpoints': ['start']}");
    ok("DELETE /_shardlab/checkpoint/start");
    assertRefused("POST /_shardlab/checkpoint/start/_restore", 404, "resource_not_found");
  }

  @Test
  void metadata_survivesKryo() {
    ok(STREAMS);
    ok("PUT /_data_stream/logs-a");
    ok("PUT /_ingest/pipeline/p {'processors': [{'drop': {}}]}");
    Wire wire = NodeMessages.wire(kryo -> kryo.register(Address.class));
    ClusterState state = cluster.state();

    ClusterState copy = wire.read(wire.write(state), ClusterState.class);

    assertThat(copy.pipelines()).isEqualTo(state.pipelines());
    assertThat(copy.dataStreams()).isEqualTo(state.dataStreams());
  }

  @Test
  @Tag("limits")
  void pipelineThatGrowsOrBacktracksWithoutEnd_isRefused() {
    String doubling =
        "{'set': {'field': 'a', 'value': '{{a}}{{a}}'}}, ".repeat(60) + "{'drop': {}}";
    assertThat(failure(doubling)).contains("wrote more than");
    assertThat(failure("{'gsub': {'field': 'a', 'pattern': '(.*){20}x', 'replacement': ''}}"))
        .contains("patterns read more than");
    assertThat(failure("{'grok': {'field': 'a', 'patterns': ['" + "%{DATA}".repeat(20) + "x']}}"))
        .contains("patterns read more than");
    assertThat(failure("{'set': {'field': '" + "b.".repeat(300) + "c', 'value': 1}}"))
        .contains("levels deep");
    assertThat(failure("{'script': 'ctx.self = ctx'}")).contains("holds itself");
  }

  @Test
  @Tag("limits")
  void pipelinesThatCallEachOther_areBounded() {
    for (int level = 0; level < 101; level++) {
      String call = "{'pipeline': {'name': 'p" + (level + 1) + "'}}";
      ok("PUT /_ingest/pipeline/p" + level + " {'processors': [" + call + ", " + call + "]}");
    }
    ok("PUT /_ingest/pipeline/p101 {'processors': []}");

    assertThat(failure("{'pipeline': {'name': 'p0'}}")).contains("Too many nested pipelines");
    assertThat(failure("{'pipeline': {'name': 'p50'}}")).contains("too many processors");
  }

  @Test
  @Tag("limits")
  void grokPatternsAndTemplates_areBounded() {
    String doubling =
        IntStream.range(0, 30)
            .mapToObj(n -> "'P%d': '%%{P%d}%%{P%<d}', ".formatted(n, n + 1))
            .collect(Collectors.joining());
    assertThat(
            send("PUT /_ingest/pipeline/p {'processors': [{'grok': {'field': 'a', 'patterns': ['%{P0}'], 'pattern_definitions': {"
                    + doubling
                    + "'P30': 'x'}}}]}")
                .text())
        .contains("expands to more than");
    assertThat(
            send("POST /_render/template {'source': '"
                    + "{{#l}}".repeat(30)
                    + "{{/l}}".repeat(30)
                    + "', 'params': {'l': [1, 2, 3]}}")
                .text())
        .contains("a template may make at most");
    assertThat(
            send("PUT /_ingest/pipeline/p {'processors': [{'dissect': {'field': 'a', 'pattern': '"
                    + "%{a} ".repeat(2001)
                    + "'}}]}")
                .text())
        .contains("at most [10000]");
    assertThat(send("POST /_render/template {'source': '" + "x".repeat(65_536) + "'}").text())
        .contains("exceeded max allowed");
    assertThat(send("POST /_render/template {'source': '{{> pom.xml}}'}").text())
        .contains("partial templates are not supported");
    assertAnswer(
        "POST /_render/template {'source': {'a': '{{s.class}}{{s.length}}'}, 'params': {'s': 'x'}}",
        "{'template_output': {'a': ''}}");
  }

  @Test
  @Tag("limits")
  void pipelinesAndCheckpoints_areCounted() {
    Map<String, JsonNode> full =
        IntStream.range(0, 10_000)
            .boxed()
            .collect(Collectors.toMap(String::valueOf, n -> Json.object()));
    assertThatThrownBy(() -> new IngestPipelines(full).with("more", Json.object()))
        .hasMessageContaining("at most [10000]");
    IntStream.range(0, CheckpointHandlers.MAX_CHECKPOINTS)
        .forEach(n -> ok("PUT /_shardlab/checkpoint/" + n));
    assertRefused("PUT /_shardlab/checkpoint/more", 400, "illegal_argument");
    ok("PUT /_shardlab/checkpoint/0");
  }

  private String failure(String processors) {
    ok("PUT /_ingest/pipeline/main {'processors': [" + processors + "]}");
    RestResponse response = send("PUT /books/_doc/1?pipeline=main {'a': '" + "a".repeat(40) + "'}");
    assertThat(response.status()).as(response.text()).isEqualTo(400);
    return response.text();
  }
}
