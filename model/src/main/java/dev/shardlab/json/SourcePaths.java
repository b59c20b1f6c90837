package dev.shardlab.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Finds values in a source, where a path may pass through arrays and dotted keys. */
public final class SourcePaths {
  /** A value, and how many arrays lie around it. */
  private record Found(JsonNode value, int depth) {}

  private SourcePaths() {}

  /** The values at a path, in the order written, with arrays flattened. */
  public static List<JsonNode> values(JsonNode object, String path) {
    return values(object, path, array -> false, false);
  }

  /**
   * The same, but the arrays that pass {@code isOneValue} stay whole, and the order may be by
   * depth.
   */
  public static List<JsonNode> values(
      JsonNode object, String path, Predicate<JsonNode> isOneValue, boolean shallowestFirst) {
    List<Found> found = new ArrayList<>();
    collect(object, path, 0, isOneValue, found);
    if (shallowestFirst) {
      found.sort(Comparator.comparingInt(Found::depth));
    }
    return found.stream().map(Found::value).toList();
  }

  private static void collect(
      JsonNode node, String path, int depth, Predicate<JsonNode> isOneValue, List<Found> into) {
    if (node.isArray() && !(path.isEmpty() && isOneValue.test(node))) {
      node.forEach(element -> collect(element, path, depth + 1, isOneValue, into));
    } else if (path.isEmpty()) {
      into.add(new Found(node, depth));
    } else if (node.isObject()) {
      for (int end = path.indexOf('.'); end >= 0; end = path.indexOf('.', end + 1)) {
        collect(
            node.path(path.substring(0, end)), path.substring(end + 1), depth, isOneValue, into);
      }
      if (node.has(path)) {
        collect(node.get(path), "", depth, isOneValue, into);
      }
    }
  }
}
