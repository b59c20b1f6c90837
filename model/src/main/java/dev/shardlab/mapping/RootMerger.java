package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.IndexContext;
import dev.shardlab.field.Parameter;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.time.DateFormat;
import java.util.List;
import java.util.function.Function;

/** Checks and merges the top level of a mapping. */
final class RootMerger {
  private static final String NAME = "_doc";

  /** An update that gives one of these replaces it whole. */
  private static final List<String> REPLACED =
      List.of(
          "_meta",
          "dynamic_date_formats",
          "dynamic_templates",
          "date_detection",
          "numeric_detection");

  private static final List<String> OTHERS =
      List.of(
          "properties",
          "dynamic",
          "enabled",
          "_source",
          "_routing",
          "_field_names",
          MetaFields.DATA_STREAM_TIMESTAMP);

  private RootMerger() {}

  static ObjectNode merge(ObjectNode old, JsonNode update, IndexContext index) {
    if (!update.isObject() && !update.isMissingNode()) {
      throw Parameter.error("a mapping must be an object");
    }
    String runtime = RuntimeFields.keyInMapping(index.engine());
    MappingMerger.refuseUnknown(
        NAME, update, key -> REPLACED.contains(key) || OTHERS.contains(key) || key.equals(runtime));
    ObjectNode merged = Json.object();
    for (String key : REPLACED) {
      if (update.hasNonNull(key)) {
        merged.set(key, read(key, update.path(key), index));
      } else if (old.has(key)) {
        merged.set(key, old.get(key));
      }
    }
    mergeFixed(MetaFields.SOURCE, old, update, merged, RootMerger::source);
    mergeFixed(
        MetaFields.ROUTING, old, update, merged, options -> flag(options, "required", false));
    mergeFixed("_field_names", old, update, merged, options -> fieldNames(options, index));
    mergeFixed(
        MetaFields.DATA_STREAM_TIMESTAMP,
        old,
        update,
        merged,
        options -> flag(options, "enabled", false));
    ObjectNode runtimeFields =
        RuntimeFields.merge(old.path(runtime), update.path(runtime), index.engine());
    if (!runtimeFields.isEmpty()) {
      merged.set(runtime, runtimeFields);
    }
    return merged.setAll(MappingMerger.mergeObject("", old.isEmpty() ? null : old, update, index));
  }

  private static JsonNode read(String key, JsonNode value, IndexContext index) {
    Parameter parameter = new Parameter(key, value, NAME);
    return switch (key) {
      case "_meta" -> parameter.object();
      case "dynamic_templates" -> DynamicTemplate.checkAll(value, index);
      case "dynamic_date_formats" -> dateFormats(parameter.strings());
      default -> BooleanNode.valueOf(parameter.flag(false));
    };
  }

  private static JsonNode dateFormats(JsonNode formats) {
    for (JsonNode format : formats) {
      if (format.asText().startsWith("epoch_")) {
        throw Parameter.error(
            "Epoch [" + format.asText() + "] is not supported as dynamic date format");
      }
      DateFormat.of(format.asText());
    }
    return formats;
  }

  private static void mergeFixed(
      String key,
      JsonNode old,
      JsonNode update,
      ObjectNode merged,
      Function<Options, JsonNode> reader) {
    JsonNode value =
        update.has(key)
            ? Options.read(key, Parameter.ERROR, update.path(key), reader)
            : old.path(key);
    if (!old.isEmpty() && !value.equals(old.path(key)) && !(value.isEmpty() && !old.has(key))) {
      throw EngineException.illegalArgument(
          "Mapper for [%s] conflicts with existing mapper: its parameters cannot be updated"
              .formatted(key));
    }
    if (!value.isEmpty()) {
      merged.set(key, value);
    }
  }

  private static ObjectNode flag(Options options, String name, boolean fallback) {
    boolean value = options.flag(name, fallback);
    return value == fallback ? Json.object() : Json.object().put(name, value);
  }

  private static JsonNode fieldNames(Options options, IndexContext index) {
    return index.engine().has(MappingTraits.STRICT_MAPPINGS)
        ? Json.object()
        : flag(options, "enabled", true);
  }

  private static JsonNode source(Options options) {
    options.unsupported("mode");
    ObjectNode source = flag(options, "enabled", true);
    for (String list : List.of("includes", "excludes")) {
      if (options.has(list) && !options.required(list).isArray()) {
        throw options.invalid(list, "an array");
      }
      options.strings(list).forEach(pattern -> source.withArrayProperty(list).add(pattern));
    }
    return source;
  }
}
