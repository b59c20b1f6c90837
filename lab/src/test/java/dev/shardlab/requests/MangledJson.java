package dev.shardlab.requests;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Replaces values of a JSON tree with others of any type, or with values from elsewhere in it. */
public final class MangledJson {
  private static final JsonNode ODD =
      TestPanels.json(
          "[null, ``, `x`, `$a`, `0`, -1, 0, 1e300, 99999999999999, true, [], {}, [[]], [{}], `{`, `auto`, `9999999y`]");

  private MangledJson() {}

  public static JsonNode of(JsonNode tree, String pointer, Random random) {
    JsonNode copy = tree.deepCopy();
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      List<Map.Entry<String, JsonNode>> all = new ArrayList<>();
      collect(copy.at(pointer), all);
      JsonNode value =
          random.nextBoolean()
              ? ODD.get(random.nextInt(ODD.size()))
              : all.get(random.nextInt(all.size())).getValue();
      all.get(random.nextInt(all.size())).setValue(value.deepCopy());
    }
    return copy;
  }

  private static void collect(JsonNode node, List<Map.Entry<String, JsonNode>> all) {
    all.addAll(node.properties());
    node.forEach(child -> collect(child, all));
  }
}
