package dev.shardlab.rest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import dev.shardlab.metadata.DateMathNames;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.time.Durations;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request that has found its route: the path's variables, the URL parameters and the body.
 *
 * @param clock for date math in index names
 */
record RestRequest(
    String method,
    Map<String, String> variables,
    Map<String, String> parameters,
    byte[] body,
    Caller caller,
    InstantSource clock) {
  /** How index names are resolved. No index is throttled, so the last has no effect. */
  static final String INDICES_OPTIONS =
      "ignore_unavailable allow_no_indices expand_wildcards ignore_throttled";

  /** How long to wait for the master. It is never busy for long, so they have no effect. */
  static final String TIMEOUTS = "timeout master_timeout cluster_manager_timeout";

  private static final List<String> TIMEOUT_NAMES = List.of(TIMEOUTS.split(" "));

  /** The parameters of a query in the URL. */
  static final String QUERY_STRING = "q df analyzer analyze_wildcard default_operator lenient";

  /** A variable of the path or else a URL parameter; null if there is neither. */
  @Nullable String string(String name) {
    String variable = variables.get(name);
    return variable != null ? variable : parameters.get(name);
  }

  String string(String name, String fallback) {
    return requireNonNullElse(string(name), fallback);
  }

  /** For one part of a request, whose own options win over the URL's. */
  RestRequest with(Map<String, String> own) {
    Map<String, String> all = new HashMap<>(parameters);
    all.putAll(variables);
    all.putAll(own);
    return new RestRequest(method, Map.of(), all, body, caller, clock);
  }

  String variable(String name) {
    return requireNonNull(variables.get(name), name);
  }

  boolean has(String name) {
    return string(name) != null;
  }

  List<String> list(String name) {
    String value = string(name, "");
    return value.isEmpty() ? List.of() : List.of(value.split(","));
  }

  /** Whether a list of patterns and exclusions picks this name. An absent list picks every name. */
  boolean selects(String listName, String name) {
    boolean selected = !has(listName);
    for (String pattern : list(listName)) {
      boolean excludes = pattern.startsWith("-");
      if (pattern.equals("_all")
          || Wildcards.matches(excludes ? pattern.substring(1) : pattern, name)) {
        selected = !excludes;
      }
    }
    return selected;
  }

  /** They have no effect, but a malformed one is refused as in the engines. */
  void checkTimeouts() {
    for (String name : TIMEOUT_NAMES) {
      if (has(name)) {
        Durations.parse(string(name, ""), name);
      }
    }
  }

  /** For calls that cannot run as a task. */
  void requireWaiting() {
    if (!flag("wait_for_completion", true)) {
      throw EngineException.unsupported("[wait_for_completion=false]");
    }
  }

  /** A flag that is given without a value is true. */
  boolean flag(String name, boolean fallback) {
    String value = string(name, String.valueOf(fallback));
    return switch (value) {
      case "", "true" -> true;
      case "false" -> false;
      default ->
          throw EngineException.illegalArgument(
              "Failed to parse value ["
                  + value
                  + "] of ["
                  + name
                  + "] as only [true] or [false] are allowed.");
    };
  }

  long wholeNumber(String name, long fallback) {
    String value = string(name);
    try {
      return value == null ? fallback : Long.parseLong(value);
    } catch (NumberFormatException e) {
      throw notANumber("long", name);
    }
  }

  int integer(String name, int fallback) {
    long value = wholeNumber(name, fallback);
    if (value != (int) value) {
      throw notANumber("int", name);
    }
    return (int) value;
  }

  /** The name with its date math resolved. */
  String resolve(String index) {
    return DateMathNames.resolve(index, clock);
  }

  /** The names and patterns in the path. */
  List<String> indexNames() {
    return list("index").stream().map(this::resolve).toList();
  }

  /** The indices in the path, which are all of them if it names none. */
  IndexPattern indices() {
    return indices(IndexPattern.Expand.OPEN);
  }

  IndexPattern indices(IndexPattern.Expand byDefault) {
    return indices(new IndexPattern(indexNames(), false, true, byDefault));
  }

  /** A pattern under this request's indices options, with its own as their defaults. */
  IndexPattern indices(IndexPattern defaults) {
    return new IndexPattern(
        defaults.expressions(),
        flag("ignore_unavailable", defaults.ignoreUnavailable()),
        flag("allow_no_indices", defaults.allowNoIndices()),
        has("expand_wildcards")
            ? IndexPattern.Expand.parse(list("expand_wildcards"))
            : defaults.expand());
  }

  /** The body, or an empty object if there is none. */
  JsonNode json() {
    JsonNode tree = Json.parse(body);
    return tree.isMissingNode() ? Json.object() : tree;
  }

  byte[] requiredBody() {
    if (body.length == 0) {
      throw EngineException.badRequest("parse_exception", "request body is required");
    }
    return body;
  }

  JsonNode requiredJson() {
    requiredBody();
    return json();
  }

  private EngineException notANumber(String type, String name) {
    return EngineException.illegalArgument(
        "Failed to parse " + type + " parameter [" + name + "] with value [" + string(name) + "]");
  }
}
