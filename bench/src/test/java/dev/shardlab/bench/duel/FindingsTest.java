package dev.shardlab.bench.duel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Replays what duels have found, cut down to a few documents, against the real engines' answers.
 */
class FindingsTest {
  private static final String INDEX = "found";

  @ParameterizedTest
  @EnumSource(names = "ES9_4", mode = EnumSource.Mode.EXCLUDE)
  void everyFinding_isAnsweredAsTheEngineDid(Engine engine) throws IOException {
    List<String> faults = new ArrayList<>();
    int compared = 0;
    try (InputStream in = FindingsTest.class.getResourceAsStream("findings.yaml");
        Cluster cluster = Cluster.start(ClusterOptions.defaults().withEngine(engine))) {
      Server server = Server.of(cluster);
      for (JsonNode finding : new YAMLMapper().readTree(in)) {
        load(server, finding);
        for (JsonNode asked : finding.path("asked")) {
          for (JsonNode answer : asked.path("answers")) {
            if (answer.path("engines").asText().contains(engine.toString())) {
              compared++;
              differences(server, asked, answer).stream()
                  .limit(1)
                  .forEach(
                      difference ->
                          faults.add(
                              finding.path("about").asText()
                                  + ": "
                                  + asked.path("body")
                                  + ": "
                                  + difference));
            }
          }
        }
        new DuelRequest("DELETE", "").sendTo(server, INDEX);
      }
    }
    assertThat(compared).isPositive();
    assertThat(String.join("\n", faults)).isEmpty();
  }

  private static void load(Server server, JsonNode finding) {
    ObjectNode definition = Json.object();
    definition.putObject("settings").set("number_of_shards", finding.path("shards"));
    definition.putObject("mappings").set("properties", finding.path("properties"));
    new DuelRequest("PUT", "", definition).sendTo(server, INDEX);
    ArrayNode writes = Json.array();
    for (JsonNode document : finding.path("documents")) {
      ArrayNode lines = Json.array();
      lines.addObject().putObject("index").put("_id", Integer.toString(writes.size()));
      writes.add(lines.add(document));
    }
    finding
        .path("deleted")
        .forEach(id -> writes.addArray().addObject().putObject("delete").put("_id", id.asText()));
    new DuelRequest("POST", DuelRequest.BULK, writes).sendTo(server, INDEX);
  }

  /** An answer records only the top-level keys that the finding is about. */
  private static List<Difference> differences(Server server, JsonNode asked, JsonNode answer) {
    DuelResponse expected = new DuelResponse(answer.path("status").asInt(200), answer.path("body"));
    DuelResponse actual =
        new DuelRequest("GET", asked.path("endpoint").asText("/_search"), asked.path("body"))
            .sendTo(server, INDEX);
    List<String> kept = new ArrayList<>(List.of("error"));
    expected.body().fieldNames().forEachRemaining(kept::add);
    ((ObjectNode) actual.body()).retain(kept);
    return ResponseDiff.between(expected, actual);
  }
}
