package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A data view, or index pattern.
 *
 * @param index empty if it is not known
 * @param timeField empty if it has none
 * @param isSaved false if the export only refers to it
 * @param fields newer versions of Kibana save only the scripted ones
 */
record DataView(
    String index,
    String timeField,
    boolean isSaved,
    Map<String, ExportValue> fields,
    JsonNode runtimeFields) {
  static final String USUAL_TIME_FIELD = "@timestamp";

  private static final Pattern MAPPED_TYPE =
      Pattern.compile(
          "keyword|text|ip|geo_point|date|boolean|long|integer|short|byte|double|float|half_float");

  static DataView of(ExportValue attributes) {
    Map<String, ExportValue> fields = new TreeMap<>();
    attributes.at("fields").list().forEach(field -> fields.put(field.at("name").text(), field));
    return new DataView(
        attributes.at("title").text(),
        attributes.at("timeFieldName").text(),
        true,
        fields,
        attributes.at("runtimeFieldMap").tree());
  }

  static DataView unsaved(String index) {
    return new DataView(index, "", false, Map.of(), Json.object());
  }

  /** Kibana's own name for the type, such as {@code string}; empty if it is not known. */
  String typeOf(String field) {
    ExportValue known = fields.get(field);
    return known == null ? "" : known.at("type").text();
  }

  /** Null unless it is a scripted field. */
  @Nullable ObjectNode script(String field) {
    ExportValue known = fields.get(field);
    return known == null || !known.at("scripted").flag(false)
        ? null
        : Json.object()
            .put("source", known.at("script").text())
            .put("lang", known.at("lang").text("painless"));
  }

  /** The options by which an aggregation reads a field. */
  ObjectNode source(String field) {
    if (field.isEmpty()) {
      throw new InputException("an aggregation has no field");
    }
    ObjectNode script = script(field);
    return script == null ? Json.object().put("field", field) : Dsl.of("script", script);
  }

  /** The runtime fields that a search names, and those that their scripts name. */
  ObjectNode runtimeMappings(JsonNode search) {
    ObjectNode used = Json.object();
    Deque<String> texts =
        new ArrayDeque<>(runtimeFields.isEmpty() ? List.of() : List.of(search.toString()));
    while (!texts.isEmpty()) {
      String text = texts.pop();
      runtimeFields.forEachEntry(
          (name, field) -> {
            if (!used.has(name)
                && Pattern.compile("(?<![\\w.])" + Pattern.quote(name) + "(?!\\w)")
                    .matcher(text)
                    .find()) {
              used.set(name, field.deepCopy());
              texts.push(field.toString());
            }
          });
    }
    return used;
  }

  /** The mapping of each field whose type it knows. Multi-fields stand inside their parents. */
  Map<String, ObjectNode> mapping() {
    Map<String, ObjectNode> mapping = new TreeMap<>();
    fields.forEach(
        (path, field) -> {
          String type = mappedType(field);
          if (path.startsWith("_")
              || script(path) != null
              || !MAPPED_TYPE.matcher(type).matches()) {
            return;
          }
          int dot = path.lastIndexOf('.');
          ObjectNode parent = mapping.get(path.substring(0, Math.max(0, dot)));
          if (parent != null && !parent.path("type").asText().equals("nested")) {
            parent
                .withObjectProperty("fields")
                .putObject(path.substring(dot + 1))
                .put("type", type);
          } else if (dot < 0 || !fields.containsKey(path.substring(0, dot))) {
            mapping.put(path, Json.object().put("type", type));
          }
          if (field.at("subType", "nested", "path").exists()) {
            mapping.put(
                field.at("subType", "nested", "path").text(), Json.object().put("type", "nested"));
          }
        });
    return mapping;
  }

  private static String mappedType(ExportValue field) {
    List<ExportValue> types = field.at("esTypes").list();
    if (!types.isEmpty()) {
      return types.size() == 1 ? types.get(0).text() : "";
    }
    if (field.at("type").text().equals("string")) {
      return field.at("aggregatable").flag(!field.at("analyzed").flag(false)) ? "keyword" : "text";
    }
    return field.at("type").text();
  }
}
