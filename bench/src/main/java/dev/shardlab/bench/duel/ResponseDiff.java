package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Compares the status and the whole body. {@code 1} is not {@code 1.0}, and decimals are equal to
 * nine digits, scores to five. Of an error only the root cause's type counts, and of shard failures
 * only their number.
 */
final class ResponseDiff {
  static final String OUTCOME = "outcome";

  private static final Set<String> UNCOMPARED =
      Set.of("took", "_type", "_node", "terminated_early", "num_reduce_phases");
  private static final double TOLERANCE = 1e-9;
  private static final double SCORE_TOLERANCE = 1e-5;

  private final List<Difference> found = new ArrayList<>();

  private ResponseDiff() {}

  static List<Difference> between(DuelResponse expected, DuelResponse actual) {
    ResponseDiff comparison = new ResponseDiff();
    comparison.compare(
        OUTCOME, TextNode.valueOf(expected.outcome()), TextNode.valueOf(actual.outcome()));
    if (comparison.found.isEmpty() && !expected.refused()) {
      comparison.compare("", expected.body(), actual.body());
    }
    return comparison.found;
  }

  static JsonNode rootCause(JsonNode error) {
    if (error.path("root_cause").has(0)) {
      return error.path("root_cause").path(0);
    }
    boolean wrapper = error.path("type").asText().equals("search_phase_execution_exception");
    return wrapper && error.has("caused_by") ? error.path("caused_by") : error;
  }

  /** Elasticsearch 8 renamed one error and kept its meaning. */
  static String errorType(JsonNode cause) {
    return cause.path("type").asText().replace("document_parsing", "mapper_parsing");
  }

  static boolean isClose(double expected, double actual, double tolerance) {
    double slack = Math.max(tolerance * Math.max(Math.abs(expected), Math.abs(actual)), TOLERANCE);
    return Math.abs(expected - actual) <= slack;
  }

  private void compare(String path, JsonNode expected, JsonNode actual) {
    if (expected.isObject() && actual.isObject()) {
      Set<String> keys = new LinkedHashSet<>();
      expected.fieldNames().forEachRemaining(keys::add);
      actual.fieldNames().forEachRemaining(keys::add);
      keys.removeAll(UNCOMPARED);
      for (String key : keys) {
        compare(
            path + "." + key,
            comparedPart(key, expected.path(key)),
            comparedPart(key, actual.path(key)));
      }
    } else if (expected.isArray() && actual.isArray()) {
      for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
        compare(path + "." + i, expected.path(i), actual.path(i));
      }
    } else if (!isSame(path, expected, actual)) {
      found.add(new Difference(path, expected, actual));
    }
  }

  private static JsonNode comparedPart(String key, JsonNode value) {
    if (key.equals("error") && value.isObject()) {
      return TextNode.valueOf(errorType(rootCause(value)));
    }
    return key.equals("failures") && value.isArray() ? IntNode.valueOf(value.size()) : value;
  }

  private static boolean isSame(String path, JsonNode expected, JsonNode actual) {
    boolean decimals = expected.isFloatingPointNumber() && actual.isFloatingPointNumber();
    return decimals
        ? isClose(
            expected.asDouble(),
            actual.asDouble(),
            path.endsWith("score") ? SCORE_TOLERANCE : TOLERANCE)
        : expected.equals(actual);
  }
}
