package dev.shardlab.input.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.FieldSelection;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Cuts a real index's definition down to what can change a request's answer, so that a plugin's
 * setting or an exotic field elsewhere does not stand in the way.
 */
final class NeededPart {
  /** Index sorting is not among them: a scroll gives the documents in that order already. */
  private static final Pattern SETTINGS =
      Pattern.compile(
          "index\\.(number_of_shards|query\\.default_field"
              + "|max_(terms_count|regex_length|inner_result_window|ngram_diff|shingle_diff)"
              + "|mapping\\.(coerce|ignore_malformed|(total_fields|depth|nested_\\w+)\\.limit)"
              + "|search\\.concurrent.*)");

  private NeededPart() {}

  static IndexDefinition of(IndexDefinition whole, FieldSelection selection) {
    // Whatever the real mapping lacks was not indexed there either.
    ObjectNode mappings =
        whole
            .mappings()
            .deepCopy()
            .retain("properties", "runtime", "derived")
            .put("dynamic", false);
    prune(mappings, selection);
    boolean analyses =
        mappings.findValue("normalizer") != null
            || mappings.findValuesAsText("type").stream().anyMatch(type -> type.endsWith("text"));
    ObjectNode settings = Json.object();
    whole
        .settings()
        .forEachEntry(
            (name, value) -> {
              if (SETTINGS.matcher(name).matches()
                  || (analyses && name.startsWith("index.analysis."))) {
                settings.set(name, value);
              }
            });
    return new IndexDefinition(settings, mappings);
  }

  /**
   * What to ask of {@code _source}. A nested object comes whole, or one without the field would
   * vanish.
   */
  static List<String> sourcePaths(String prefix, JsonNode parent) {
    List<String> paths = new ArrayList<>();
    parent
        .path("properties")
        .forEachEntry(
            (name, field) -> {
              if (field.has("properties") && !field.path("type").asText().equals("nested")) {
                paths.addAll(sourcePaths(prefix + name + ".", field));
              } else {
                paths.add(prefix + name);
              }
            });
    parent.path("runtime").fieldNames().forEachRemaining(paths::add);
    return paths;
  }

  private static void prune(ObjectNode parent, FieldSelection selection) {
    if (parent.path("dynamic").isTextual()) {
      parent.put("dynamic", false);
    }
    for (String section : List.of("properties", "fields", "runtime", "derived")) {
      if (parent.get(section) instanceof ObjectNode fields) {
        fields.properties().removeIf(field -> selection.child(field.getKey()) == null);
        fields.forEachEntry(
            (name, field) -> {
              FieldSelection inside = selection.child(name);
              if (inside != null && field instanceof ObjectNode object) {
                prune(object, inside);
              }
            });
        if (fields.isEmpty()) {
          parent.remove(section);
        }
      }
    }
  }
}
