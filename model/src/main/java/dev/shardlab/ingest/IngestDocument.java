package dev.shardlab.ingest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.JavaValues;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A document on its way through pipelines. As in the engines, metadata such as {@code _index} lies
 * in one map with the source, and a path that starts with {@code _ingest.} leads to another.
 */
public final class IngestDocument {
  public static final List<String> METADATA =
      List.of(
          "_index",
          "_type",
          "_id",
          "_routing",
          "_version",
          "_version_type",
          "_if_seq_no",
          "_if_primary_term");

  /** The {@code _version} of a write that names none. */
  public static final long ANY_VERSION = -3;

  private static final String INGEST_PREFIX = "_ingest.";
  private static final String SOURCE_PREFIX = "_source.";

  private final Map<String, Object> fields;
  private final Map<String, Object> ingest = new HashMap<>();
  private final long nowMillis;
  private final IngestBudget budget;
  private boolean dropped;

  /** {@code fields} has the source and the metadata, and belongs to the document from now on. */
  public IngestDocument(Map<String, Object> fields, long nowMillis, IngestBudget budget) {
    this.fields = fields;
    this.budget = budget;
    this.nowMillis = nowMillis;
    ingest.put("timestamp", timestamp());
  }

  public Map<String, Object> fields() {
    return fields;
  }

  /** What lies under {@code _ingest}. */
  public Map<String, Object> ingest() {
    return ingest;
  }

  public long nowMillis() {
    return nowMillis;
  }

  public ZonedDateTime timestamp() {
    return Instant.ofEpochMilli(nowMillis).atZone(ZoneOffset.UTC);
  }

  public IngestBudget budget() {
    return budget;
  }

  public void drop() {
    dropped = true;
  }

  public boolean isDropped() {
    return dropped;
  }

  public @Nullable String metadata(String name) {
    Object value = fields.get(name);
    return value == null ? null : value.toString();
  }

  public ObjectNode source() {
    return ((ObjectNode) JavaValues.toJson(fields)).remove(METADATA);
  }

  public boolean has(String path) {
    Object value = root(path);
    for (String part : parts(path)) {
      if (value instanceof Map<?, ?> map && map.containsKey(part)) {
        value = map.get(part);
      } else if (value instanceof List<?> list
          && isIndex(part)
          && Integer.parseInt(part) < list.size()) {
        value = list.get(Integer.parseInt(part));
      } else {
        return false;
      }
    }
    return true;
  }

  /** Throws if there is no such field. */
  public @Nullable Object get(String path) {
    Object value = root(path);
    for (String part : parts(path)) {
      value = child(value, part, path);
    }
    return value;
  }

  /** Null if the value is null, or if it is missing and may be. */
  public <T> @Nullable T get(String path, Class<T> type, boolean mayMiss) {
    Object value = mayMiss && !has(path) ? null : get(path);
    if (value != null && !type.isInstance(value)) {
      throw EngineException.illegalArgument(
          "field [%s] of type [%s] cannot be cast to [%s]"
              .formatted(path, value.getClass().getName(), type.getName()));
    }
    return type.cast(value);
  }

  /** Stores a copy of the value, and makes the objects above it. */
  public void set(String path, @Nullable Object value) {
    Object copy = budget.copy(value);
    List<String> parts = parts(path);
    Object parent = root(path);
    for (String part : parts.subList(0, parts.size() - 1)) {
      if (parent instanceof Map<?, ?> map && !map.containsKey(part)) {
        budget.grow(part.length() + 1L);
        asMap(map).put(part, new HashMap<>());
      }
      parent = child(parent, part, path);
    }
    String leaf = parts.get(parts.size() - 1);
    budget.grow(leaf.length());
    if (parent instanceof Map<?, ?> map) {
      asMap(map).put(leaf, copy);
    } else if (parent instanceof List<?> list) {
      asList(list).set(index(list, leaf, path), copy);
    } else {
      String above =
          parent == null
              ? "null parent"
              : "parent object of type [" + parent.getClass().getName() + "]";
      throw failure("cannot set [" + leaf + "] with " + above, path);
    }
  }

  /** Adds a value, or each of a list, to a field, which becomes a list. */
  public void append(String path, @Nullable Object value, boolean allowsDuplicates) {
    boolean exists = has(path);
    Object old = exists ? get(path) : null;
    List<@Nullable Object> all = new ArrayList<>();
    if (exists) {
      all.addAll(elements(old));
    }
    int before = all.size();
    for (Object element : elements(value)) {
      budget.spend(allowsDuplicates ? 1 : all.size());
      if (allowsDuplicates || !all.contains(element)) {
        all.add(element);
      }
    }
    if (old instanceof ArrayList<?> list) {
      asList(list).addAll(elements(budget.copy(all.subList(before, all.size()))));
    } else if (!exists || allowsDuplicates || all.size() > before) {
      set(path, all);
    }
    budget.spend(before);
  }

  public void remove(String path) {
    List<String> parts = parts(path);
    Object parent = root(path);
    for (String part : parts.subList(0, parts.size() - 1)) {
      parent = child(parent, part, path);
    }
    String leaf = parts.get(parts.size() - 1);
    child(parent, leaf, path);
    if (parent instanceof Map<?, ?> map) {
      map.remove(leaf);
    } else if (parent instanceof List<?> list) {
      list.remove(index(list, leaf, path));
    }
  }

  @SuppressWarnings("unchecked") // A document's maps and lists hold anything.
  public static Map<String, @Nullable Object> asMap(Map<?, ?> map) {
    return (Map<String, @Nullable Object>) map;
  }

  @SuppressWarnings("unchecked")
  private static List<@Nullable Object> asList(List<?> list) {
    return (List<@Nullable Object>) list;
  }

  private static List<?> elements(@Nullable Object value) {
    return value instanceof List<?> list ? list : Collections.singletonList(value);
  }

  private Object root(String path) {
    return path.startsWith(INGEST_PREFIX) ? ingest : fields;
  }

  private static List<String> parts(String path) {
    if (path.isEmpty()) {
      throw EngineException.illegalArgument("path cannot be null nor empty");
    }
    boolean prefixed = path.startsWith(INGEST_PREFIX) || path.startsWith(SOURCE_PREFIX);
    List<String> parts =
        List.of((prefixed ? path.substring(INGEST_PREFIX.length()) : path).split("\\."));
    if (parts.isEmpty() || parts.equals(List.of(""))) {
      throw EngineException.illegalArgument("path [" + path + "] is not valid");
    }
    JavaValues.checkDepth(parts.size());
    return parts;
  }

  private static @Nullable Object child(@Nullable Object parent, String part, String path) {
    if (parent instanceof Map<?, ?> map) {
      if (!map.containsKey(part)) {
        throw failure("field [" + part + "] not present", path);
      }
      return map.get(part);
    }
    if (parent instanceof List<?> list) {
      return list.get(index(list, part, path));
    }
    String from = parent == null ? "null" : "object of type [" + parent.getClass().getName() + "]";
    throw failure("cannot resolve [" + part + "] from " + from, path);
  }

  private static boolean isIndex(String part) {
    return part.matches("\\d{1,9}");
  }

  private static int index(List<?> list, String part, String path) {
    if (!part.matches("-?\\d{1,9}")) {
      throw failure("[" + part + "] is not an integer, cannot be used as an index", path)
          .causedBy(EngineException.notANumber(part));
    }
    int index = Integer.parseInt(part);
    if (index < 0 || index >= list.size()) {
      throw failure(
          "[" + index + "] is out of bounds for array with length [" + list.size() + "]", path);
    }
    return index;
  }

  private static EngineException failure(String problem, String path) {
    return EngineException.illegalArgument(problem + " as part of path [" + path + "]");
  }
}
