package dev.shardlab.wire;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/**
 * JSON trees, node by node. As text, a long would come back as an int and no longer equal itself,
 * NaN as a string, and a number from a source without its own digits.
 */
final class TreeCodec {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private static final List<JsonNodeType> TYPES = List.of(JsonNodeType.values());

  private TreeCodec() {}

  static void write(Kryo kryo, Output output, JsonNode tree) {
    output.writeByte(TYPES.indexOf(tree.getNodeType()));
    switch (tree.getNodeType()) {
      case OBJECT -> {
        output.writeVarInt(tree.size(), true);
        for (Map.Entry<String, JsonNode> property : tree.properties()) {
          output.writeString(property.getKey());
          write(kryo, output, property.getValue());
        }
      }
      case ARRAY -> {
        output.writeVarInt(tree.size(), true);
        tree.forEach(element -> write(kryo, output, element));
      }
      case STRING -> output.writeString(tree.textValue());
      case NUMBER -> kryo.writeClassAndObject(output, tree.numberValue());
      case BOOLEAN -> output.writeBoolean(tree.booleanValue());
      case BINARY -> kryo.writeObject(output, ((BinaryNode) tree).binaryValue());
      case POJO ->
          output.writeString(((RawValue) ((POJONode) tree).getPojo()).rawValue().toString());
      case NULL, MISSING -> {}
    }
  }

  static JsonNode read(Kryo kryo, Input input) {
    return switch (TYPES.get(input.readByte())) {
      case OBJECT -> {
        ObjectNode object = NODES.objectNode();
        for (int left = input.readVarInt(true); left > 0; left--) {
          object.set(input.readString(), read(kryo, input));
        }
        yield object;
      }
      case ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        for (int left = input.readVarInt(true); left > 0; left--) {
          array.add(read(kryo, input));
        }
        yield array;
      }
      case STRING -> NODES.textNode(input.readString());
      case NUMBER -> number((Number) kryo.readClassAndObject(input));
      case BOOLEAN -> NODES.booleanNode(input.readBoolean());
      case BINARY -> NODES.binaryNode(kryo.readObject(input, byte[].class));
      case POJO -> NODES.rawValueNode(new RawValue(input.readString()));
      case NULL -> NODES.nullNode();
      case MISSING -> NODES.missingNode();
    };
  }

  private static JsonNode number(Number value) {
    if (value instanceof Double real) {
      return NODES.numberNode(real);
    }
    if (value instanceof Float real) {
      return NODES.numberNode(real);
    }
    if (value instanceof BigDecimal real) {
      return DecimalNode.valueOf(real);
    }
    if (value instanceof BigInteger whole) {
      return NODES.numberNode(whole);
    }
    return value instanceof Long whole
        ? NODES.numberNode(whole)
        : NODES.numberNode(value.intValue());
  }
}
