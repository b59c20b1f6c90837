package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of each document that is worth keeping. It learns the data's keys as they come, so a key
 * costs one look-up.
 */
public final class FieldSelection {
  /** Bounds the memory for data whose keys are themselves data. */
  private static final int MOST_REMEMBERED_KEYS = 2_000;

  private static final Set<String> METADATA = Set.of("_id", "_routing", "_doc_count");
  private static final FieldSelection ALL = new FieldSelection("", Set.of());
  private static final FieldSelection NOTHING = new FieldSelection("", Set.of());

  private final String prefix;
  private final Set<String> names;
  private final Map<String, FieldSelection> children = new LinkedHashMap<>();

  private FieldSelection(String prefix, Set<String> names) {
    this.prefix = prefix;
    this.names = names;
  }

  public static FieldSelection all() {
    return ALL;
  }

  static FieldSelection of(Set<String> names) {
    Set<String> wanted = new HashSet<>(names);
    wanted.addAll(METADATA);
    return new FieldSelection("", wanted);
  }

  /** What to keep under this key, or null to skip it. */
  public @Nullable FieldSelection child(String key) {
    if (this == ALL) {
      return ALL;
    }
    FieldSelection child = children.get(key);
    if (child == null) {
      child = select(prefix + key);
      if (children.size() < MOST_REMEMBERED_KEYS) {
        children.put(key, child);
      }
    }
    return child == NOTHING ? null : child;
  }

  /** Removes what is not selected from a tree that is already built. */
  public void prune(JsonNode tree) {
    if (tree instanceof ObjectNode object) {
      for (Iterator<Map.Entry<String, JsonNode>> fields = object.properties().iterator();
          fields.hasNext(); ) {
        Map.Entry<String, JsonNode> field = fields.next();
        FieldSelection child = child(field.getKey());
        if (child == null) {
          fields.remove();
        } else if (child != ALL) {
          child.prune(field.getValue());
        }
      }
    } else {
      tree.forEach(this::prune);
    }
  }

  /** The paths met so far, kept or not, to suggest in place of a misspelt one. */
  public List<String> pathsSeen() {
    List<String> paths = new ArrayList<>();
    children.forEach(
        (key, child) -> {
          paths.add(prefix + key);
          paths.addAll(child.pathsSeen());
        });
    return paths;
  }

  private FieldSelection select(String path) {
    if (names.stream().anyMatch(name -> path.equals(name) || path.startsWith(name + "."))) {
      return ALL;
    }
    return names.stream().anyMatch(name -> name.startsWith(path + "."))
        ? new FieldSelection(path + ".", names)
        : NOTHING;
  }
}
