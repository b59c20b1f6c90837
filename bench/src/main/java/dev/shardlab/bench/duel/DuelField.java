package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * A field of one generated index.
 *
 * @param tags the names by which templates ask for it
 * @param scope the nested object that holds it, or the empty string
 * @param values the values that its documents draw from
 * @param density the share of documents that have it
 */
record DuelField(
    String path,
    List<String> tags,
    String scope,
    List<JsonNode> values,
    double density,
    boolean multiValued) {
  static String parentOf(String path) {
    return path.substring(0, Math.max(path.lastIndexOf('.'), 0));
  }

  String name() {
    return path.substring(path.lastIndexOf('.') + 1);
  }
}
