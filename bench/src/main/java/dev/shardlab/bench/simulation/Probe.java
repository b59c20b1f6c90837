package dev.shardlab.bench.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** An entry of {@code probes.yaml}: some steps on one index, of which the last is timed. */
record Probe(String name, String index, int shards, List<JsonNode> steps) {

  static List<Probe> list(JsonNode file, String list) {
    return file.required(list)
        .propertyStream()
        .map(
            entry -> {
              String index = entry.getValue().get(0).asText();
              return new Probe(
                  entry.getKey(),
                  index,
                  file.required("indices").required(index).path("shards").asInt(),
                  entry.getValue().valueStream().skip(1).toList());
            })
        .toList();
  }

  boolean writes() {
    return steps.stream().anyMatch(JsonNode::isTextual);
  }
}
