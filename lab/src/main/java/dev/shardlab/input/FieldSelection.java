package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.mapping.MetaFields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of each document that is worth keeping. It learns the data's keys as they come, so a key
 * costs one look-up.
 */
public final class FieldSelection {
  /** Bounds the memory for data whose keys are themselves data. */
  private static final int MOST_REMEMBERED_KEYS = 2_000;

  private static final FieldSelection ALL = new FieldSelection("", Set.of(), Set.of());
  private static final FieldSelection NOTHING = new FieldSelection("", Set.of(), Set.of());

  private final String prefix;
  private final Set<String> names;
  private final Set<String> nestedPaths;
  private final Map<String, FieldSelection> children = new LinkedHashMap<>();

  private FieldSelection(String prefix, Set<String> names, Set<String> nestedPaths) {
    this.prefix = prefix;
    this.names = names;
    this.nestedPaths = nestedPaths;
  }

  public static FieldSelection all() {
    return ALL;
  }

  /**
   * @param names paths and patterns, each with all below it
   * @param nestedPaths objects that are kept even if empty, since each is a document that counts
   */
  static FieldSelection of(Set<String> names, Set<String> nestedPaths) {
    Set<String> wanted = new HashSet<>(names);
    wanted.add(MetaFields.INDEX);
    return names.contains("*") ? ALL : new FieldSelection("", wanted, nestedPaths);
  }

  /** Whether this path is one of the names, or lies below one. A pattern counts up to its star. */
  static boolean covers(Set<String> names, String path) {
    return names.stream()
        .anyMatch(
            name ->
                name.contains("*")
                    ? path.startsWith(name.substring(0, name.indexOf('*')))
                    : path.equals(name) || path.startsWith(name + "."));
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

  /** The same selection, with no keys learnt, for another thread. */
  FieldSelection copy() {
    return this == ALL ? ALL : new FieldSelection(prefix, names, nestedPaths);
  }

  /** Learns the keys that a copy has met. */
  void learn(FieldSelection copy) {
    copy.children.forEach(
        (key, theirs) -> {
          FieldSelection own =
              children.containsKey(key) || children.size() < MOST_REMEMBERED_KEYS
                  ? child(key)
                  : null;
          if (own != null) {
            own.learn(theirs);
          }
        });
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
    if (covers(names, path)) {
      return ALL;
    }
    boolean leadsToOne =
        nestedPaths.contains(path)
            || Stream.concat(names.stream(), nestedPaths.stream())
                .anyMatch(name -> name.startsWith(path + "."));
    return leadsToOne ? new FieldSelection(path + ".", names, nestedPaths) : NOTHING;
  }
}
