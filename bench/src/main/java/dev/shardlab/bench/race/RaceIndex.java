package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;

/** An entry of {@code indices.yaml}, which explains the components, at one size. */
record RaceIndex(
    String name,
    String prefix,
    String generator,
    int documents,
    int shards,
    boolean churns,
    String columns) {
  /** Under churn, one document in this many is deleted. */
  static final int DELETED_ONE_IN = 10;

  static RaceIndex of(String name, JsonNode entry, String prefix, int raceDocuments) {
    int share = (int) Math.ceil(entry.path("share").asDouble() * raceDocuments);
    return new RaceIndex(
        name,
        prefix,
        entry.required("generator").asText(),
        entry.path("documents").asInt(share),
        entry.required("shards").asInt(),
        entry.path("churns").asBoolean(),
        entry.path("columns").asText());
  }

  /** Its path on a server. It holds the size, so a kept index is never taken for another. */
  String path() {
    return "/" + prefix + "-" + name + "-" + documents;
  }

  int liveDocuments() {
    return churns ? documents - documents / DELETED_ONE_IN : documents;
  }

  ObjectNode definition() {
    ObjectNode definition = Json.object();
    definition
        .putObject("settings")
        .put("number_of_shards", shards)
        .put("number_of_replicas", 0)
        .put("refresh_interval", "-1");
    return definition.set(
        "mappings",
        IndexDefinition.EMPTY.withTypes(Generator.named(generator, 1).types()).mappings());
  }
}
