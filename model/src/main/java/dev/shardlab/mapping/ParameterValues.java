package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.time.DateFormat;

/** Checks the values of a field's parameters, and puts them as {@code GET _mapping} shows them. */
final class ParameterValues {
  private ParameterValues() {}

  static JsonNode read(String path, String type, Parameter parameter, JsonNode given) {
    JsonNode value = parameter.read(given, path);
    String allowed =
        switch (parameter) {
          case INDEX_OPTIONS ->
              type.equals("keyword") ? "docs|freqs" : "docs|freqs|positions|offsets";
          case SIMILARITY -> "BM25|boolean";
          case TERM_VECTOR -> "no|yes|with_offsets|with_positions(_offsets)?(_payloads)?";
          default -> null;
        };
    if (allowed != null && !value.asText().matches(allowed)) {
      throw Definitions.error(
          "Unknown value [%s] for [%s] of field [%s]: expected %s"
              .formatted(value.asText(), parameter.key(), path, allowed));
    }
    if (parameter == Parameter.META && !value.valueStream().allMatch(JsonNode::isTextual)) {
      throw Definitions.error("[meta] values can only be strings, on field [" + path + "]");
    }
    return switch (parameter) {
      case FORMAT, PRINT_FORMAT -> TextNode.valueOf(DateFormat.of(value.asText()).pattern());
      case INDEX_PREFIXES ->
          Options.read(parameter.key(), Definitions.ERROR, value, ParameterValues::prefixes);
      case FIELDDATA_FREQUENCY_FILTER ->
          Options.read(parameter.key(), Definitions.ERROR, value, ParameterValues::frequencies);
      default -> value;
    };
  }

  /** Whether the engines leave the parameter out of the mapping that they show. */
  static boolean isHidden(String type, Parameter parameter, JsonNode value, Engine engine) {
    return switch (parameter) {
      case FORMAT -> value.asText().equals(TypeTable.defaultFormat(type, engine));
      case META, COPY_TO -> value.isEmpty();
      case ANALYZER -> value.asText().equals("default");
      case DOC_VALUES -> type.endsWith("text") || value.equals(parameter.fallback(type));
      case BOOST -> TypeTable.isNumber(type) || value.equals(parameter.fallback(type));
      default -> value.equals(parameter.fallback(type));
    };
  }

  /** Settles the parameters whose form depends on others. */
  static void reconcile(String path, ObjectNode field, Engine engine) {
    JsonNode index = field.path(Parameter.ANALYZER.key());
    JsonNode search = field.path(Parameter.SEARCH_ANALYZER.key());
    if (field
        .path(Parameter.SEARCH_QUOTE_ANALYZER.key())
        .equals(search.isMissingNode() ? index : search)) {
      field.remove(Parameter.SEARCH_QUOTE_ANALYZER.key());
    }
    if (search.equals(index)) {
      field.remove(Parameter.SEARCH_ANALYZER.key());
    } else if (index.isMissingNode()) {
      field.put(Parameter.ANALYZER.key(), "default");
    }
    JsonNode given = field.get(Parameter.NULL_VALUE.key());
    if (given != null) {
      try {
        FieldType type = TypeTable.type(field.path("type").asText(), field, engine);
        field.set(Parameter.NULL_VALUE.key(), nullValue(type, given, engine));
      } catch (EngineException e) {
        throw Definitions.error(
            "Error parsing [null_value] on field [" + path + "]: " + e.reason());
      }
    }
  }

  private static JsonNode nullValue(FieldType type, JsonNode given, Engine engine) {
    String text = given.asText();
    if (type instanceof FieldType.Geo) {
      GeoPoint point = GeoPoint.parse(given).validated();
      return Json.object().put("lat", point.lat()).put("lon", point.lon());
    } else if (given.isContainerNode()) {
      throw Definitions.error("expected a single value");
    } else if (type instanceof Numeric number) {
      long stored = Numbers.encode(number, text, false);
      if (number == Numeric.UNSIGNED_LONG) {
        return given;
      }
      return number.isWhole()
          ? LongNode.valueOf(stored)
          : DoubleNode.valueOf(Numbers.parseDouble(text));
    } else if (type instanceof FieldType.ScaledFloat) {
      return DoubleNode.valueOf(Numbers.parseDouble(text));
    } else if (type instanceof FieldType.Bool) {
      return BooleanNode.valueOf(Definitions.flag("", Parameter.NULL_VALUE.key(), given));
    } else if (type instanceof FieldType.Date date && engine.has(MappingTraits.STRICT_MAPPINGS)) {
      date.format().parseMillis(text);
    } else if (type instanceof FieldType.Ip && engine.has(MappingTraits.STRICT_MAPPINGS)) {
      IpAddresses.parse(text);
    }
    return TextNode.valueOf(text);
  }

  private static JsonNode prefixes(Options options) {
    return Json.object()
        .put("min_chars", options.integer("min_chars", 2))
        .put("max_chars", options.integer("max_chars", 5));
  }

  private static JsonNode frequencies(Options options) {
    return Json.object()
        .put("min", options.number("min", 0))
        .put("max", options.number("max", Integer.MAX_VALUE))
        .put("min_segment_size", options.integer("min_segment_size", 0));
  }
}
