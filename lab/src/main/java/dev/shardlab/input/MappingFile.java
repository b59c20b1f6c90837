package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What a user gives as a mapping: one index's, a template's, or those of several indices.
 *
 * @param merged the settings of the last index, and every field as the last index that has it maps
 *     it
 * @param byIndex empty unless there are several
 */
public record MappingFile(IndexDefinition merged, Map<String, IndexDefinition> byIndex) {
  public static MappingFile parse(Snippet written) {
    JsonNode body = written.node();
    Place place = written.place();
    for (String kind : List.of("index_template", "component_template")) {
      if (body.has(kind + "s")) {
        return template(only(body.path(kind + "s"), place).path(kind), place);
      }
    }
    if (body.has("index_patterns") || body.path("template").isObject()) {
      return template(body, place);
    }
    if (body.isEmpty()
        || body.has("properties")
        || !body.valueStream().allMatch(inner -> inner.has("mappings"))) {
      return new MappingFile(IndexDefinition.parse(body, place), Map.of());
    }
    if (body.elements().next().has("index_patterns")) {
      return template(only(body, place), place);
    }
    NavigableMap<String, IndexDefinition> indices = new TreeMap<>();
    body.forEachEntry(
        (name, index) ->
            indices.put(
                name,
                IndexDefinition.parse(index.<ObjectNode>deepCopy().without("data_stream"), place)));
    ObjectNode mappings = indices.lastEntry().getValue().mappings().deepCopy();
    indices.descendingMap().values().forEach(index -> addMissingFields(mappings, index.mappings()));
    return new MappingFile(
        new IndexDefinition(indices.lastEntry().getValue().settings(), mappings),
        indices.size() > 1 ? indices : Map.of());
  }

  private static MappingFile template(JsonNode template, Place place) {
    if (!template.path("composed_of").isEmpty()) {
      throw place.error(
          "this template is composed of others, which the file lacks. Give the answer to POST _index_template/_simulate/NAME");
    }
    JsonNode inner = template.has("template") ? template.path("template") : template;
    IndexDefinition definition =
        IndexDefinition.parse(
            inner instanceof ObjectNode own ? own.deepCopy().retain("settings", "mappings") : inner,
            place);
    boolean needsTimestamp =
        template.has("data_stream") && !definition.fields().containsKey("@timestamp");
    return new MappingFile(
        needsTimestamp ? definition.withTypes(Map.of("@timestamp", "date")) : definition, Map.of());
  }

  private static JsonNode only(JsonNode templates, Place place) {
    if (templates.size() != 1) {
      throw place.error(
          "there are "
              + templates.size()
              + " templates in it. Ask the cluster for one, by its name");
    }
    return templates.elements().next();
  }

  private static void addMissingFields(ObjectNode parent, JsonNode other) {
    other
        .path("properties")
        .forEachEntry(
            (name, field) -> {
              JsonNode own =
                  parent.withObjectProperty("properties").putIfAbsent(name, field.deepCopy());
              if (own instanceof ObjectNode object && object.has("properties")) {
                addMissingFields(object, field);
              }
            });
  }
}
