package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.IndexContext;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.types.FieldTypes;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks and merges the JSON of one field and its multi-fields. */
final class FieldMerger {
  private FieldMerger() {}

  /** An update states the whole field: a parameter that it leaves out returns to its default. */
  static ObjectNode merge(
      String path, @Nullable JsonNode old, JsonNode update, IndexContext index) {
    String type = update.path("type").asText();
    if (old != null && !old.path("type").asText().equals(type)) {
      throw EngineException.illegalArgument(
          "mapper [%s] cannot be changed from type [%s] to [%s]"
              .formatted(path, old.path("type").asText(), type));
    }
    Parameters parameters = new Parameters(path, update, index);
    if (MappingMerger.isAlias(update)) {
      parameters.get("path").updatable().string();
    } else {
      if (FieldTypes.create(parameters).supports(Capability.COPY_TO)) {
        parameters.get("copy_to").updatable().nullable().strings();
      }
      if (index.engine().has(MappingTraits.SYNTHETIC_SOURCE_PARAMETERS)) {
        parameters
            .get(MappingMerger.SOURCE_KEEP)
            .updatable()
            .explicit()
            .oneOf(MappingMerger.SOURCE_KEEP_VALUES, "none");
      }
      JsonNode meta = parameters.get("meta").updatable().object();
      if (!meta.valueStream().allMatch(JsonNode::isTextual)) {
        throw Parameter.error("[meta] values can only be strings, on field [" + path + "]");
      }
    }
    ObjectNode merged = parameters.toJson(old);
    mergeMultiFields(path, old, update, merged, index);
    return merged;
  }

  private static void mergeMultiFields(
      String path, @Nullable JsonNode old, JsonNode update, ObjectNode merged, IndexContext index) {
    Map<String, JsonNode> fields = new TreeMap<>();
    if (old != null) {
      old.path("fields").forEachEntry(fields::put);
    }
    JsonNode added = MappingMerger.children(path, update, "fields");
    added.forEachEntry(
        (name, field) -> {
          String subPath = path + "." + name;
          if (name.contains(".") || name.isBlank()) {
            throw Parameter.error(
                "The name of multi field [" + subPath + "] cannot be blank or contain '.'");
          } else if (MappingMerger.isObject(field) || MappingMerger.isAlias(field)) {
            throw Parameter.error("Multi field [" + subPath + "] needs a type that holds values");
          } else if (field.has("fields") && index.engine().has(MappingTraits.STRICT_MAPPINGS)) {
            throw Parameter.error(
                "Multi field [" + subPath + "] cannot have multi fields of its own");
          }
          fields.put(name, merge(subPath, fields.get(name), field, index));
        });
    if (!fields.isEmpty()) {
      merged.putObject("fields").setAll(fields);
    }
  }
}
