package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The part of {@link Definitions} that deals with one field and its multi-fields. */
final class FieldDefinition {
  private FieldDefinition() {}

  /** An update states the whole field: a parameter that it leaves out returns to its default. */
  static ObjectNode merge(String path, @Nullable JsonNode old, JsonNode update, Engine engine) {
    String type = update.path("type").asText();
    if (old != null && !old.path("type").asText().equals(type)) {
      throw EngineException.illegalArgument(
          "mapper [%s] cannot be changed from type [%s] to [%s]"
              .formatted(path, old.path("type").asText(), type));
    }
    if (TypeTable.isOpaque(type)) {
      ObjectNode kept = update.deepCopy();
      mergeMultiFields(path, old, update, kept, engine);
      return kept;
    }
    Set<Parameter> parameters = TypeTable.parameters(type, path, engine);
    refuseUnknown(path, type, update, parameters);
    ObjectNode merged = Json.object().put("type", type);
    for (Parameter parameter : parameters) {
      JsonNode given = update.path(parameter.key());
      if (!given.isMissingNode() && !given.isNull()) {
        JsonNode value = ParameterValues.read(path, type, parameter, given);
        if (!ParameterValues.isHidden(type, parameter, value, engine)) {
          merged.set(parameter.key(), value);
        }
      } else if (given.isNull() && !allowsNull(parameter)) {
        throw Definitions.error(
            "[%s] on mapper [%s] of type [%s] must not have a [null] value"
                .formatted(parameter.key(), path, type));
      }
    }
    ParameterValues.reconcile(path, merged, engine);
    if (old != null) {
      refuseConflicts(path, old, merged, parameters);
    }
    mergeMultiFields(path, old, update, merged, engine);
    return merged;
  }

  private static boolean allowsNull(Parameter parameter) {
    return parameter == Parameter.NULL_VALUE
        || parameter == Parameter.SIMILARITY
        || parameter == Parameter.NORMALIZER
        || parameter == Parameter.COPY_TO;
  }

  private static void refuseUnknown(
      String path, String type, JsonNode update, Set<Parameter> parameters) {
    List<String> keys = parameters.stream().map(Parameter::key).toList();
    update.forEachEntry(
        (key, value) -> {
          if (key.equals("script")) {
            throw EngineException.unsupported("[script] in the mapping of [" + path + "]");
          } else if (!key.equals("type") && !key.equals("fields") && !keys.contains(key)) {
            throw Definitions.error(
                "unknown parameter [%s] on mapper [%s] of type [%s]%s"
                    .formatted(key, path, type, Options.suggestion(key, keys)));
          }
        });
  }

  private static void refuseConflicts(
      String path, JsonNode old, JsonNode merged, Set<Parameter> parameters) {
    String type = merged.path("type").asText();
    for (Parameter parameter : parameters) {
      JsonNode before = valueOf(parameter, old, type);
      JsonNode after = valueOf(parameter, merged, type);
      boolean allowed =
          parameter.isUpdatable()
              || (parameter == Parameter.NORMS && !after.asBoolean())
              || (parameter == Parameter.VALUE && before.isMissingNode());
      if (!allowed && !before.equals(after)) {
        throw EngineException.illegalArgument(
            "Mapper for [%s] conflicts with existing mapper:\n\tCannot update parameter [%s] from [%s] to [%s]"
                .formatted(
                    path, parameter.key(), before.asText("default"), after.asText("default")));
      }
    }
  }

  private static JsonNode valueOf(Parameter parameter, JsonNode field, String type) {
    boolean given =
        field.has(parameter.key())
            && !(parameter == Parameter.ANALYZER
                && field.path(parameter.key()).asText().equals("default"));
    return given ? field.path(parameter.key()) : parameter.fallback(type);
  }

  private static void mergeMultiFields(
      String path, @Nullable JsonNode old, JsonNode update, ObjectNode merged, Engine engine) {
    Map<String, JsonNode> fields = new TreeMap<>();
    if (old != null) {
      old.path("fields").forEachEntry(fields::put);
    }
    JsonNode added = update.path("fields");
    if (added.isValueNode() || (added.isArray() && !added.isEmpty())) {
      throw Definitions.error("[fields] of [" + path + "] must be an object");
    }
    added.forEachEntry(
        (name, field) -> {
          String subPath = path + "." + name;
          if (name.contains(".") || name.isBlank()) {
            throw Definitions.error(
                "The name of multi field [" + subPath + "] cannot be blank or contain '.'");
          } else if (Definitions.isObject(field) || field.path("type").asText().equals("alias")) {
            throw Definitions.error("Multi field [" + subPath + "] needs a type that holds values");
          } else if (field.has("fields") && engine.has(MappingTraits.STRICT_MAPPINGS)) {
            throw Definitions.error(
                "Multi field [" + subPath + "] cannot have multi fields of its own");
          }
          fields.put(name, merge(subPath, fields.get(name), field, engine));
        });
    if (!fields.isEmpty()) {
      merged.putObject("fields").setAll(fields);
    }
  }
}
