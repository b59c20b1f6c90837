package dev.shardlab.mapping;

import dev.shardlab.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which indexing loses a value without an error. Each is recorded in a hidden field
 * beside the real one, so that aggregations can count the losses among the documents of a query.
 */
public enum LostValues {
  /** Longer than {@code ignore_above}. The hidden field holds 1. */
  TOO_LONG,
  /** Skipped under {@code ignore_malformed}. The hidden field holds 1. */
  MALFORMED,
  /** Coerced to a whole number. The hidden field holds the fraction that was cut off. */
  FRACTION;

  private static final String PREFIX = "_shardlab_lost.";

  /** The name under which a search finds these losses of the field at this path. */
  public String pathFor(String path) {
    return PREFIX + name() + "." + path;
  }

  public Field fieldFor(Field field) {
    return field.hidden(pathFor(field.path()), Json.object().put("type", "double"));
  }

  static boolean isColumn(String path) {
    return path.startsWith(PREFIX);
  }

  static @Nullable Field find(String path, Mapping mapping) {
    for (LostValues kind : values()) {
      String start = kind.pathFor("");
      if (path.startsWith(start)) {
        Field field = mapping.field(path.substring(start.length()));
        return field == null || field.isRuntime() ? null : kind.fieldFor(field);
      }
    }
    return null;
  }
}
