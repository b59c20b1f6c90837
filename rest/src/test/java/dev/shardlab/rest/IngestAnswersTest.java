package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Pipelines, data streams and search templates against the answers of OpenSearch 2.19. An answer is
 * recorded without what changes from run to run, and without an error's reason where ours is worded
 * differently.
 */
class IngestAnswersTest extends RestFixture {
  private static final List<String> NOT_RECORDED =
      List.of(
          "root_cause",
          "caused_by",
          "took",
          "ingest_took",
          "timestamp",
          "index_uuid",
          "script_stack",
          "position");

  @Test
  void recordedRequests_getTheEnginesAnswers() throws IOException {
    switchTo(Engine.OS2);
    List<JsonNode> cases;
    try (InputStream file = getClass().getResourceAsStream("ingest-answers.ndjson")) {
      cases =
          new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().map(Json::parse).toList();
    }
    assertThat(cases).hasSizeGreaterThan(100).allSatisfy(this::check);
  }

  private void check(JsonNode recorded) {
    String[] line = recorded.path("request").asText().split(" ", 2);
    JsonNode body = recorded.path("body");
    RestResponse response =
        api.handle(line[0], line[1], body.isTextual() ? body.asText() : body.toString());
    JsonNode answer = response.json();
    for (String name : NOT_RECORDED) {
      remove(answer, name);
    }
    if (recorded.at("/answer").findValue("reason") == null) {
      remove(answer, "reason");
    }
    assertThat(answer).isEqualTo(recorded.path("answer"));
    assertThat(response.status()).isEqualTo(recorded.path("status").asInt());
  }

  private static void remove(JsonNode tree, String name) {
    if (tree instanceof ObjectNode object) {
      object.remove(name);
    }
    tree.forEach(child -> remove(child, name));
  }
}
