package dev.shardlab.bench.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** An entry of {@code probes.yaml}: some steps on one index, of which the last is timed. */
record Probe(String name, String index, int shards, List<JsonNode> steps) {
  static JsonNode file() {
    try (InputStream in = Probe.class.getResourceAsStream("probes.yaml")) {
      return new YAMLMapper().readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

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
