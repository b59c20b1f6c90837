package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A parameter of a field's mapping: its kind of value, its default, and whether it may change. */
enum Parameter {
  BOOST(Kind.DECIMAL, "1", true),
  INDEX(Kind.FLAG, "true", false),
  STORE(Kind.FLAG, "false", false),
  DOC_VALUES(Kind.FLAG, "true", false),
  FORMAT(Kind.STRING, null, false),
  PRINT_FORMAT(Kind.STRING, null, false),
  LOCALE(Kind.STRING, null, false),
  IGNORE_MALFORMED(Kind.FLAG, null, true),
  COERCE(Kind.FLAG, null, true),
  NULL_VALUE(Kind.ANY, null, false),
  SCALING_FACTOR(Kind.DECIMAL, null, false),
  VALUE(Kind.STRING, null, false),
  EAGER_GLOBAL_ORDINALS(Kind.FLAG, "false", true),
  IGNORE_ABOVE(Kind.COUNT, "2147483647", true),
  INDEX_OPTIONS(Kind.STRING, null, false),
  TERM_VECTOR(Kind.STRING, "no", false),
  NORMS(Kind.FLAG, "false", false),
  SIMILARITY(Kind.STRING, null, false),
  NORMALIZER(Kind.STRING, null, false),
  SPLIT_QUERIES_ON_WHITESPACE(Kind.FLAG, "false", true),
  ANALYZER(Kind.STRING, null, false),
  SEARCH_ANALYZER(Kind.STRING, null, true),
  SEARCH_QUOTE_ANALYZER(Kind.STRING, null, true),
  POSITION_INCREMENT_GAP(Kind.COUNT, null, false),
  FIELDDATA(Kind.FLAG, "false", true),
  FIELDDATA_FREQUENCY_FILTER(Kind.OBJECT, null, true),
  INDEX_PREFIXES(Kind.OBJECT, null, false),
  INDEX_PHRASES(Kind.FLAG, "false", false),
  IGNORE_Z_VALUE(Kind.FLAG, null, true),
  SKIP_LIST(Kind.FLAG, "false", false),
  USE_SIMILARITY(Kind.FLAG, "false", true),
  TIME_SERIES_DIMENSION(Kind.FLAG, "false", false),
  TIME_SERIES_METRIC(Kind.STRING, null, false),
  DEPTH_LIMIT(Kind.COUNT, "20", true),
  PATH(Kind.STRING, null, true),
  META(Kind.OBJECT, null, true),
  COPY_TO(Kind.STRINGS, null, true);

  enum Kind {
    FLAG,
    COUNT,
    DECIMAL,
    STRING,
    STRINGS,
    OBJECT,
    ANY
  }

  private final Kind kind;
  private final @Nullable String fallback;
  private final boolean updatable;
  private final String key = name().toLowerCase(Locale.ROOT);

  /** Without a {@code fallback}, any value that is given is also shown. */
  Parameter(Kind kind, @Nullable String fallback, boolean updatable) {
    this.kind = kind;
    this.fallback = fallback;
    this.updatable = updatable;
  }

  String key() {
    return key;
  }

  boolean isUpdatable() {
    return updatable;
  }

  /** The default for a type, or a missing node where there is none. */
  JsonNode fallback(String type) {
    boolean text = type.endsWith("text");
    String value =
        switch (this) {
          case NORMS -> String.valueOf(text);
          case INDEX_OPTIONS -> text ? "positions" : "docs";
          case DOC_VALUES -> String.valueOf(!text && !type.equals("binary"));
          default -> fallback;
        };
    return value == null ? MissingNode.getInstance() : read(TextNode.valueOf(value), type);
  }

  /** The value in the form that the engines show. */
  JsonNode read(JsonNode value, String field) {
    return read(kind, key, value, field);
  }

  static JsonNode read(Kind kind, String key, JsonNode value, String field) {
    try {
      return switch (kind) {
        case FLAG -> BooleanNode.valueOf(flag(value));
        case COUNT -> IntNode.valueOf(count(value));
        case DECIMAL -> DoubleNode.valueOf(Double.parseDouble(value.asText()));
        case STRING -> TextNode.valueOf(require(value.isValueNode(), value).asText());
        case STRINGS ->
            Json.array()
                .addAll(
                    (value.isArray() ? value.valueStream().toList() : List.of(value))
                        .stream().map(name -> read(Kind.STRING, key, name, field)).toList());
        case OBJECT -> require(value.isObject(), value).deepCopy();
        case ANY -> value.deepCopy();
      };
    } catch (IllegalArgumentException e) {
      throw Definitions.error(
              "Failed to parse value [%s] of parameter [%s] on field [%s]: expected %s"
                  .formatted(value, key, field, expected(kind)))
          .causedBy(EngineException.illegalArgument(String.valueOf(e.getMessage())));
    }
  }

  private static String expected(Kind kind) {
    return switch (kind) {
      case FLAG -> "true or false";
      case COUNT -> "a whole number that is not negative";
      case DECIMAL -> "a number";
      case STRING, STRINGS -> "a string";
      case OBJECT, ANY -> "an object";
    };
  }

  private static boolean flag(JsonNode value) {
    return require(value.asText().equals("true") || value.asText().equals("false"), value)
        .asBoolean();
  }

  private static int count(JsonNode value) {
    int count = value.isNumber() ? value.intValue() : Integer.parseInt(value.asText());
    require(count >= 0, value);
    return count;
  }

  private static JsonNode require(boolean holds, JsonNode value) {
    if (!holds) {
      throw new IllegalArgumentException("bad value [" + value + "]");
    }
    return value;
  }
}
