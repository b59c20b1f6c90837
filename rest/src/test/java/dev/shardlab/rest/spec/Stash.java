package dev.shardlab.rest.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.json.Json;
import java.util.HashMap;
import java.util.Map;

/** What a script remembers: the last response, and the values that it has named. */
final class Stash {
  private final Map<String, JsonNode> values = new HashMap<>();
  private JsonNode response = MissingNode.getInstance();

  void remember(JsonNode latest) {
    response = latest;
  }

  void name(String name, String path) {
    values.put("$" + name, at(path));
  }

  /** The part of the last response at a dotted path, in which a backslash keeps a dot. */
  JsonNode at(String path) {
    JsonNode node = response;
    for (String step : path.split("(?<!\\\\)\\.", -1)) {
      String key = values.containsKey(step) ? values.get(step).asText() : step.replace("\\.", ".");
      if (key.equals("_arbitrary_key_")) {
        node =
            node.propertyStream()
                .findFirst()
                .<JsonNode>map(entry -> TextNode.valueOf(entry.getKey()))
                .orElse(MissingNode.getInstance());
      } else if (!key.isEmpty() && !key.equals("$body")) {
        node =
            node.isArray() && key.matches("\\d+")
                ? node.path(Integer.parseInt(key))
                : node.path(key);
      }
    }
    return node;
  }

  /** The tree with each {@code $name} replaced by its value. */
  JsonNode fill(JsonNode tree) {
    if (tree.isArray()) {
      return Json.array().addAll(tree.valueStream().map(this::fill).toList());
    }
    if (tree.isObject()) {
      var filled = Json.object();
      tree.forEachEntry((key, value) -> filled.set(key, fill(value)));
      return filled;
    }
    return values.getOrDefault(tree.asText(), tree);
  }
}
