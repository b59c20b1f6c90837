package dev.shardlab.rest.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.json.Json;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Plays a script's steps with the meaning that OpenSearch's own runner gives them. */
final class ScriptRun {
  private static final Map<String, Integer> CAUGHT_STATUS =
      Map.of(
          "bad_request",
          400,
          "missing",
          404,
          "request_timeout",
          408,
          "conflict",
          409,
          "unavailable",
          503);

  /**
   * The keys of a {@code do} that do not name an API. There is one node, and warnings are optional.
   */
  private static final Set<String> MODIFIERS =
      Set.of("catch", "headers", "node_selector", "allowed_warnings");

  private static final Set<String> FALSE_TEXTS = Set.of("", "false", "0");

  private final Specification specification;
  private final RestApi api;
  private final Stash stash = new Stash();
  private String scriptName = "";
  private String lastExchange = "";

  ScriptRun(Specification specification, RestApi api) {
    this.specification = specification;
    this.api = api;
  }

  /** Throws an {@link AssertionError} at the first step that does not hold. */
  void play(Script script) {
    scriptName = script.name();
    script.steps().forEach(step -> step.forEachEntry(this::play));
  }

  private void play(String verb, JsonNode operand) {
    switch (verb) {
      case "skip" -> {}
      case "do" -> send(operand);
      case "set" -> operand.forEachEntry((path, name) -> stash.name(name.asText(), path));
      case "is_true", "is_false" -> {
        JsonNode actual = stash.at(operand.asText());
        require(
            isTrue(actual) == verb.equals("is_true"), verb + " " + operand + ": found " + actual);
      }
      default ->
          operand.forEachEntry(
              (path, expected) -> {
                JsonNode actual = stash.at(path);
                require(
                    holds(verb, actual, stash.fill(expected)),
                    verb + " " + operand + ": found " + actual);
              });
    }
  }

  private void send(JsonNode section) {
    // Of several APIs in one section, the last is called.
    String name =
        section
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(key -> !MODIFIERS.contains(key))
            .reduce((earlier, later) -> later)
            .orElseThrow();
    require(!section.path("headers").has("Accept"), "only JSON can be asked for");
    String caught = section.path("catch").asText();
    if (caught.equals("param")) {
      return; // It tests a client's own checks, and OpenSearch's runner passes over it too.
    }
    JsonNode arguments = ((ObjectNode) stash.fill(section.get(name))).removeNulls();
    Optional<Endpoint.Call> call = specification.endpoint(name).call(arguments);
    require(call.isPresent(), "the arguments of " + name + " are " + arguments);
    call.ifPresent(
        request -> {
          RestResponse response = api.handle(request.method(), request.target(), request.body());
          lastExchange = "\n  " + request + "\n  " + response.status() + " " + response.text();
          boolean head = request.method().equals("HEAD");
          stash.remember(head ? BooleanNode.valueOf(response.status() == 200) : bodyOf(response));
          boolean tolerated =
              (head && response.status() == 404)
                  || arguments
                      .path("ignore")
                      .toString()
                      .contains(String.valueOf(response.status()));
          require(
              tolerated || isCaught(caught, response),
              caught.isEmpty() ? "refused" : "expected " + caught);
        });
  }

  private static JsonNode bodyOf(RestResponse response) {
    return response.contentType().contains("json")
        ? response.json()
        : TextNode.valueOf(response.text());
  }

  private static boolean isCaught(String caught, RestResponse response) {
    int status = response.status();
    if (caught.isEmpty() || status < 400) {
      return caught.isEmpty() && status < 400;
    }
    if (caught.startsWith("/")) {
      // The patterns are written against the error as a Java map prints itself.
      String error =
          String.valueOf(Json.mapper().convertValue(response.json().get("error"), Object.class));
      return pattern(caught, 0).matcher(error).find();
    }
    return caught.equals("request")
        ? !CAUGHT_STATUS.containsValue(status)
        : CAUGHT_STATUS.get(caught) == status;
  }

  private static boolean holds(String verb, JsonNode actual, JsonNode expected) {
    return switch (verb) {
      case "match" -> matches(actual, expected);
      case "length" ->
          actual.isTextual()
              ? actual.asText().length() == expected.asInt()
              : actual.isContainerNode() && actual.size() == expected.asInt();
      case "gt" -> actual.isNumber() && actual.asDouble() > expected.asDouble();
      case "gte" -> actual.isNumber() && actual.asDouble() >= expected.asDouble();
      case "lt" -> actual.isNumber() && actual.asDouble() < expected.asDouble();
      case "lte" -> actual.isNumber() && actual.asDouble() <= expected.asDouble();
      case "contains" -> actual.valueStream().anyMatch(item -> includes(item, expected));
      default -> throw new IllegalArgumentException("unknown step [" + verb + "]");
    };
  }

  private static boolean includes(JsonNode actual, JsonNode expected) {
    return expected.isObject()
        ? expected
            .propertyStream()
            .allMatch(entry -> entry.getValue().equals(actual.get(entry.getKey())))
        : actual.equals(expected);
  }

  private static boolean matches(JsonNode actual, JsonNode expected) {
    String text = expected.asText().strip();
    if (text.length() > 2 && text.startsWith("/") && text.endsWith("/")) {
      return actual.isTextual() && pattern(text, Pattern.COMMENTS).matcher(actual.asText()).find();
    }
    if (actual.isNumber() && expected.isNumber() && actual.numberType() != expected.numberType()) {
      return actual.asDouble() == expected.asDouble();
    }
    return actual.equals(expected) || (expected.isNull() && actual.isMissingNode());
  }

  private static Pattern pattern(String betweenSlashes, int flags) {
    return Pattern.compile(betweenSlashes.substring(1, betweenSlashes.lastIndexOf('/')), flags);
  }

  private static boolean isTrue(JsonNode value) {
    return value.isContainerNode()
        || !FALSE_TEXTS.contains(value.asText("").toLowerCase(Locale.ROOT));
  }

  private void require(boolean condition, String complaint) {
    if (!condition) {
      throw new AssertionError(scriptName + ": " + complaint + lastExchange);
    }
  }
}
