package dev.shardlab.field;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The relations of a {@code join} field: each child's name, with the name of its parent. */
public record JoinRelations(Map<String, String> parentByChild) {
  /** Reads the mapping's {@code relations}. */
  public static JoinRelations parse(JsonNode relations) {
    Map<String, String> parents = new TreeMap<>();
    for (Map.Entry<String, JsonNode> relation : relations.properties()) {
      JsonNode children = relation.getValue();
      for (JsonNode child : children.isArray() ? children : List.of(children)) {
        String other = parents.put(child.asText(), relation.getKey());
        if (other != null && !other.equals(relation.getKey())) {
          throw EngineException.illegalArgument(
              "[" + child.asText() + "] cannot have multiple parents");
        }
      }
    }
    return new JoinRelations(parents);
  }

  /**
   * The field with the ids of one kind of parent. A parent holds its own, and a child its parent's.
   */
  public static String idField(String joinField, String parent) {
    return joinField + "#" + parent;
  }

  public @Nullable String parentOf(String child) {
    return parentByChild.get(child);
  }

  public List<String> childrenOf(String parent) {
    return parentByChild.keySet().stream().filter(child -> parent.equals(parentOf(child))).toList();
  }

  public boolean isParent(String name) {
    return parentByChild.containsValue(name);
  }

  /** Relations may be added, unless documents that are already indexed would need ids for them. */
  public boolean mayBecome(JoinRelations next) {
    return next.parentByChild.entrySet().containsAll(parentByChild.entrySet())
        && next.parentByChild.entrySet().stream()
            .filter(relation -> !isParent(relation.getValue()))
            .noneMatch(added -> parentOf(added.getValue()) != null || isParent(added.getKey()));
  }
}
