package dev.shardlab.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a mapping. First state its rules, then read it as one kind of value: {@code
 * get("ignore_above").updatable().count(256)}. By default it cannot be changed or be null, and
 * {@code GET _mapping} shows it only if it differs from the fallback.
 */
public final class Parameter {
  /** The engines' name for every error in a mapping. */
  public static final String ERROR = "mapper_parsing_exception";

  final String name;
  final JsonNode given;
  private final String field;
  JsonNode fallback = MissingNode.getInstance();
  JsonNode value = MissingNode.getInstance();
  BiPredicate<JsonNode, JsonNode> mayChange = (before, after) -> false;
  boolean nullable;
  private boolean explicit;

  /** {@code given} is a missing node if the mapping leaves the parameter out. */
  public Parameter(String name, JsonNode given, String field) {
    this.name = name;
    this.given = given;
    this.field = field;
  }

  public static EngineException error(String reason) {
    return EngineException.badRequest(ERROR, reason);
  }

  public Parameter updatable() {
    return updatableIf((before, after) -> true);
  }

  public Parameter updatableIf(BiPredicate<JsonNode, JsonNode> beforeAndAfter) {
    mayChange = beforeAndAfter;
    return this;
  }

  /** Null stands for the fallback. */
  public Parameter nullable() {
    nullable = true;
    return this;
  }

  /** Shown whenever it is given, even if it equals the fallback. */
  public Parameter explicit() {
    explicit = true;
    return this;
  }

  public boolean flag(boolean otherwise) {
    return read(BooleanNode.valueOf(otherwise), "true or false", Parameter::toFlag).asBoolean();
  }

  public int count(int otherwise) {
    return read(
            IntNode.valueOf(otherwise), "a whole number that is not negative", Parameter::toCount)
        .asInt();
  }

  public double decimal(double otherwise) {
    UnaryOperator<JsonNode> parser = node -> DoubleNode.valueOf(Double.parseDouble(node.asText()));
    return read(DoubleNode.valueOf(otherwise), "a number", parser).asDouble();
  }

  public @Nullable String string() {
    return read(MissingNode.getInstance(), "a string", Parameter::text).textValue();
  }

  public String string(String otherwise) {
    return string(otherwise, UnaryOperator.identity());
  }

  /** {@code canonical} checks a given string, and returns the form in which it is shown. */
  public String string(String otherwise, UnaryOperator<String> canonical) {
    UnaryOperator<JsonNode> parser = node -> TextNode.valueOf(canonical.apply(text(node).asText()));
    return read(TextNode.valueOf(otherwise), "a string", parser).asText();
  }

  /** {@code allowed} is a regular expression, such as {@code docs|freqs}. */
  public String oneOf(String allowed, String otherwise) {
    UnaryOperator<JsonNode> parser = node -> require(node.asText().matches(allowed), text(node));
    return read(TextNode.valueOf(otherwise), allowed, parser).asText();
  }

  /** An array of strings, which may be given as one string. */
  public JsonNode strings() {
    Stream<JsonNode> elements = given.isArray() ? given.valueStream() : Stream.of(given);
    return read(
        Json.array(),
        "a string",
        node -> Json.array().addAll(elements.map(Parameter::text).toList()));
  }

  public JsonNode object() {
    return read(Json.object(), "an object", node -> require(node.isObject(), node).deepCopy());
  }

  /** An object of options, as {@code reader} returns it; a missing node if it is not given. */
  public JsonNode options(Function<Options, JsonNode> reader) {
    return read(
        MissingNode.getInstance(), "an object", node -> Options.read(name, ERROR, node, reader));
  }

  /** {@code parser} returns the form that is shown. It may throw an illegal argument. */
  public JsonNode read(JsonNode otherwise, String expected, UnaryOperator<JsonNode> parser) {
    fallback = explicit ? MissingNode.getInstance() : otherwise;
    try {
      value = given.isMissingNode() || given.isNull() ? fallback : parser.apply(given);
    } catch (IllegalArgumentException e) {
      throw error(
              "Failed to parse value [%s] of parameter [%s] on field [%s]: expected %s"
                  .formatted(given, name, field, expected))
          .causedBy(EngineException.illegalArgument(String.valueOf(e.getMessage())));
    }
    return value.isMissingNode() ? otherwise : value;
  }

  /** After reading: the engines accept the parameter, but neither keep nor show it. */
  public void discard() {
    value = fallback;
  }

  /** After reading: shown even if it equals the fallback. */
  public void alwaysShow() {
    explicit = true;
  }

  /** After reading: whether {@code GET _mapping} shows it. */
  public boolean isShown() {
    return !value.isMissingNode() && (explicit || !value.equals(fallback));
  }

  private static JsonNode toFlag(JsonNode node) {
    boolean flag = node.asText().equals("true");
    return require(flag || node.asText().equals("false"), BooleanNode.valueOf(flag));
  }

  private static JsonNode toCount(JsonNode node) {
    int count = node.isNumber() ? node.intValue() : Integer.parseInt(node.asText());
    return require(count >= 0, IntNode.valueOf(count));
  }

  private static JsonNode text(JsonNode node) {
    return TextNode.valueOf(require(node.isValueNode(), node).asText());
  }

  private static JsonNode require(boolean holds, JsonNode node) {
    if (!holds) {
      throw new IllegalArgumentException("not a valid value");
    }
    return node;
  }
}
