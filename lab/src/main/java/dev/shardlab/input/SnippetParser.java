package dev.shardlab.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Builds a tree from any of Jackson's parsers, and notes the line of each value. */
class SnippetParser {
  private final Place start;
  private final Map<String, Integer> lines = new HashMap<>();

  SnippetParser(Place start) {
    this.start = start;
  }

  final Snippet parse(JsonFactory factory, String text) {
    try (JsonParser parser = factory.createParser(text)) {
      if (parser.nextToken() == null) {
        throw Place.of(start.file()).error("this file is empty");
      }
      JsonNode root = value(parser, JsonPointer.empty(), line(parser));
      if (parser.nextToken() != null) {
        throw at(line(parser)).error("expected the end of the file, but there is more");
      }
      return new Snippet(start.file(), lines, JsonPointer.empty(), root);
    } catch (IOException e) {
      throw explain(e);
    }
  }

  InputException explain(IOException failure) {
    JsonLocation location =
        failure instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
    return at(location == null ? 1 : location.getLineNr()).error(failure);
  }

  JsonNode scalar(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? BigIntegerNode.valueOf(parser.getBigIntegerValue())
              : parser.getNumberType() == JsonParser.NumberType.INT
                  ? IntNode.valueOf(parser.getIntValue())
                  : LongNode.valueOf(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> DoubleNode.valueOf(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
      case VALUE_NULL -> NullNode.getInstance();
      default -> TextNode.valueOf(parser.getText());
    };
  }

  final Place at(int line) {
    return new Place(start.file(), start.line() + line - 1);
  }

  static int line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  private JsonNode value(JsonParser parser, JsonPointer pointer, int line) throws IOException {
    lines.put(pointer.toString(), (int) at(line).line());
    if (parser.isExpectedStartArrayToken()) {
      ArrayNode array = Json.array();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(value(parser, pointer.appendIndex(array.size()), line(parser)));
      }
      return array;
    }
    if (!parser.isExpectedStartObjectToken()) {
      return scalar(parser);
    }
    ObjectNode object = Json.object();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      int keyLine = line(parser);
      parser.nextToken();
      if (object.replace(key, value(parser, pointer.appendProperty(key), keyLine)) != null) {
        throw at(keyLine).error("the key " + InputException.quote(key) + " is there twice");
      }
    }
    return object;
  }
}
