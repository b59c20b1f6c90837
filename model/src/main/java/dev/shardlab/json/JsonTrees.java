package dev.shardlab.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.shardlab.memory.AllocationTracker;
import java.io.IOException;
import java.util.Map;

/**
 * Converts between tokens and trees. Jackson's {@code ObjectMapper} does the same, but loads 300
 * classes first, which every start of a cluster would wait for.
 */
final class JsonTrees {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** The heap that one value may take: an empty object, and its entry in its parent. */
  private static final int BYTES_PER_VALUE = 96;

  private JsonTrees() {}

  /** Reads the value that the parser is at. The parser's limit on nesting bounds the recursion. */
  static JsonNode read(JsonParser json, boolean keepsDigits) throws IOException {
    return read(json, keepsDigits, new AllocationTracker());
  }

  private static JsonNode read(JsonParser json, boolean keepsDigits, AllocationTracker meter)
      throws IOException {
    meter.add(BYTES_PER_VALUE);
    return switch (json.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = NODES.objectNode();
        while (json.nextToken() != JsonToken.END_OBJECT) {
          String name = json.currentName();
          json.nextToken();
          object.set(name, read(json, keepsDigits, meter));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        while (json.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(json, keepsDigits, meter));
        }
        yield array;
      }
      case VALUE_NUMBER_INT ->
          switch (json.getNumberType()) {
            case INT -> NODES.numberNode(json.getIntValue());
            case LONG -> NODES.numberNode(json.getLongValue());
            default -> NODES.numberNode(json.getBigIntegerValue());
          };
      case VALUE_NUMBER_FLOAT ->
          keepsDigits && !needsDouble(json.getText())
              ? NODES.numberNode(json.getDecimalValue())
              : NODES.numberNode(json.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(json.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> {
        String text = json.getText();
        meter.add((long) Character.BYTES * text.length());
        yield NODES.textNode(text);
      }
    };
  }

  /** A decimal has no negative zero, and prints its exponent otherwise than Java's doubles do. */
  private static boolean needsDouble(String number) {
    return (number.equals("-0.0") || number.indexOf('E') > 0)
        && Double.toString(Double.parseDouble(number)).equals(number);
  }

  static void write(JsonNode tree, JsonGenerator json) throws IOException {
    switch (tree.getNodeType()) {
      case OBJECT -> {
        json.writeStartObject();
        for (Map.Entry<String, JsonNode> property : tree.properties()) {
          json.writeFieldName(property.getKey());
          write(property.getValue(), json);
        }
        json.writeEndObject();
      }
      case ARRAY -> {
        json.writeStartArray();
        for (JsonNode element : tree) {
          write(element, json);
        }
        json.writeEndArray();
      }
      case STRING, NUMBER, BOOLEAN -> tree.serialize(json, null);
      case BINARY -> json.writeBinary(tree.binaryValue());
      case POJO -> ((RawValue) ((POJONode) tree).getPojo()).serialize(json);
      case NULL, MISSING -> json.writeNull();
    }
  }
}
