package dev.shardlab.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as scripts, templates and ingest processors see it: hash maps, whose order the engines show,
 * and lists.
 */
public final class JavaValues {
  private JavaValues() {}

  public static Map<String, Object> toMap(JsonNode object) {
    Map<String, Object> map = new HashMap<>();
    object.forEachEntry((key, value) -> map.put(key, of(value)));
    return map;
  }

  public static @Nullable Object of(JsonNode json) {
    return switch (json.getNodeType()) {
      case OBJECT -> toMap(json);
      case ARRAY -> new ArrayList<>(json.valueStream().map(JavaValues::of).toList());
      case NUMBER -> json.isIntegralNumber() ? json.numberValue() : (Object) json.doubleValue();
      case BOOLEAN -> json.booleanValue();
      default -> json.textValue();
    };
  }

  /** A value of a type that JSON lacks becomes its text. */
  public static JsonNode toJson(@Nullable Object value) {
    return toJson(value, 0);
  }

  /** Refuses a value that could not be read again as JSON. */
  public static void checkDepth(int depth) {
    if (depth > Json.MAX_DEPTH) {
      throw EngineException.illegalArgument(
          "a value is nested more than [" + Json.MAX_DEPTH + "] levels deep");
    }
  }

  private static JsonNode toJson(@Nullable Object value, int depth) {
    checkDepth(depth);
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = Json.object();
      map.forEach((key, element) -> object.set(String.valueOf(key), toJson(element, depth + 1)));
      return object;
    }
    if (value instanceof Collection<?> elements) {
      ArrayNode array = Json.array();
      elements.forEach(element -> array.add(toJson(element, depth + 1)));
      return array;
    }
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (value instanceof Number number) {
      return toJson(number, nodes);
    }
    if (value instanceof ZonedDateTime time) {
      return nodes.textNode(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time));
    }
    if (value instanceof Boolean flag) {
      return nodes.booleanNode(flag);
    }
    return value == null ? nodes.nullNode() : nodes.textNode(value.toString());
  }

  private static JsonNode toJson(Number number, JsonNodeFactory nodes) {
    if (number instanceof Double) {
      return nodes.numberNode(number.doubleValue());
    }
    if (number instanceof Float) {
      return nodes.numberNode(number.floatValue());
    }
    if (number instanceof BigInteger whole) {
      return nodes.numberNode(whole);
    }
    return number instanceof BigDecimal decimal
        ? nodes.numberNode(decimal)
        : nodes.numberNode(number.longValue());
  }
}
