package dev.shardlab.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds values in a source, where a path may pass through arrays and dotted keys. */
public final class SourcePaths {
  private SourcePaths() {}

  /** The values at a path, in the order written, with arrays flattened. */
  public static List<JsonNode> values(JsonNode object, String path) {
    return values(object, path, array -> false);
  }

  /** The same, but the arrays that pass {@code isOneValue} stay whole. */
  public static List<JsonNode> values(
      JsonNode object, String path, Predicate<JsonNode> isOneValue) {
    List<JsonNode> values = new ArrayList<>();
    collect(object, path, isOneValue, values);
    return values;
  }

  private static void collect(
      JsonNode node, String path, Predicate<JsonNode> isOneValue, List<JsonNode> into) {
    if (node.isArray() && !(path.isEmpty() && isOneValue.test(node))) {
      node.forEach(element -> collect(element, path, isOneValue, into));
    } else if (path.isEmpty()) {
      into.add(node);
    } else if (node.isObject()) {
      for (int end = path.indexOf('.'); end >= 0; end = path.indexOf('.', end + 1)) {
        collect(node.path(path.substring(0, end)), path.substring(end + 1), isOneValue, into);
      }
      if (node.has(path)) {
        collect(node.get(path), "", isOneValue, into);
      }
    }
  }
}
