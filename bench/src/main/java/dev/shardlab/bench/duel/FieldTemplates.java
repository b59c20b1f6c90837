package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The templates of the fields in {@code index.yaml}, by path. */
final class FieldTemplates {
  private FieldTemplates() {}

  static Map<String, JsonNode> fields() {
    Map<String, JsonNode> fields = new LinkedHashMap<>();
    Grammar.entry("fields").forEachEntry(fields::put);
    return fields;
  }

  /** The fields that every build of every engine can map. */
  static List<String> core() {
    return fields().entrySet().stream()
        .filter(field -> !field.getValue().has("module"))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The fields that a text names, and those that they take their values from. */
  static List<String> neededBy(String text) {
    return fields().entrySet().stream()
        .filter(
            field ->
                Pattern.compile("\\b" + Pattern.quote(field.getKey()) + "\\b").matcher(text).find())
        .flatMap(field -> Stream.of(field.getKey(), field.getValue().path("like").asText()))
        .toList();
  }
}
