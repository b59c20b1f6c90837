package dev.shardlab.rest.spec;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;

/**
 * One of OpenSearch's tests, with its file's set-up in front.
 *
 * @param name the suite, the file and the title, joined by slashes
 */
record Script(String name, List<JsonNode> steps) {
  /** Whether OpenSearch itself runs this script at that version. */
  boolean appliesTo(String version) {
    return steps.stream()
        .map(step -> step.path("skip").path("version").asText())
        .flatMap(ranges -> Arrays.stream(ranges.split(",")))
        .noneMatch(range -> covers(range, version));
  }

  String folder() {
    return name.substring(0, name.indexOf('/'));
  }

  /** Whether {@code all}, or a range such as {@code "- 2.7.99"}, holds the version. */
  static boolean covers(String range, String version) {
    int dash = range.indexOf('-');
    if (dash < 0) {
      return range.equals("all");
    }
    String from = range.substring(0, dash).strip();
    String to = range.substring(dash + 1).strip();
    return (from.isEmpty() || compare(from, version) <= 0)
        && (to.isEmpty() || compare(version, to) <= 0);
  }

  private static int compare(String left, String right) {
    return Arrays.compare(rank(left), rank(right));
  }

  /** Versions 6 and 7 are Elasticsearch's, and come before OpenSearch 1. */
  private static int[] rank(String version) {
    int[] parts = Arrays.stream(version.split("\\.")).mapToInt(Integer::parseInt).toArray();
    parts[0] -= parts[0] >= 6 ? 8 : 0;
    return parts;
  }
}
