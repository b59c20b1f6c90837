package dev.shardlab.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** JSON as the engines read it: comments are allowed, and a repeated key is not. */
public final class Json {
  /** Deep enough for any real request, and shallow enough for the recursive parsers' stacks. */
  public static final int MAX_DEPTH = 200;

  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  private static final class Binding {
    static final ObjectMapper MAPPER =
        new ObjectMapper(FACTORY.copy()).enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  }

  private Json() {}

  /** For binding objects. Its first use is slow, so no ordinary request may need it. */
  public static ObjectMapper mapper() {
    return Binding.MAPPER;
  }

  public static JsonNode parse(String text) {
    return parse(text.getBytes(StandardCharsets.UTF_8));
  }

  public static JsonNode parse(byte[] bytes) {
    return parse(bytes, 0, bytes.length);
  }

  /** The tree in these bytes, or a missing node if they are blank. */
  public static JsonNode parse(byte[] bytes, int offset, int length) {
    try (JsonParser json = FACTORY.createParser(bytes, offset, length)) {
      if (json.nextToken() == null) {
        return MissingNode.getInstance();
      }
      JsonNode tree = read(json);
      if (json.nextToken() != null) {
        throw new JsonParseException(
            json,
            "Trailing token [" + json.getText() + "] after the value",
            json.currentTokenLocation());
      }
      return tree;
    } catch (JsonProcessingException e) {
      throw malformed(e);
    } catch (IOException e) {
      throw EngineException.badRequest("json_parse_exception", String.valueOf(e.getMessage()));
    }
  }

  /** Reads the value that the parser is at, to its end. */
  public static JsonNode read(JsonParser json) throws IOException {
    return JsonTrees.read(json, false);
  }

  public static void write(JsonNode tree, JsonGenerator json) throws IOException {
    JsonTrees.write(tree, json);
  }

  /** The engines' refusal of broken JSON, with its line and column. */
  public static EngineException malformed(JsonProcessingException e) {
    JsonLocation at = e.getLocation();
    String place = at == null ? "" : "[" + at.getLineNr() + ":" + at.getColumnNr() + "] ";
    String type = e instanceof JsonEOFException ? "json_e_o_f_exception" : "json_parse_exception";
    return EngineException.badRequest(type, place + e.getOriginalMessage());
  }

  public static byte[] bytes(JsonNode tree) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      write(tree, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }
}
