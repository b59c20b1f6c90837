package dev.shardlab.mapping;

import org.apache.lucene.util.BytesRef;

/**
 * A flattened or flat_object field: an object whose every leaf is a keyword, under keys that the
 * mapping does not list. Its own column has all the leaves. A second one has each after its key, so
 * that memory does not grow with the number of keys.
 */
public final class Flattened {
  private static final char SEPARATOR = '\0';
  private static final int DEFAULT_DEPTH_LIMIT = 20;

  private Flattened() {}

  /** Whether it is such a field, or one key of one. */
  public static boolean is(Field field) {
    return field.typeName().startsWith("flat");
  }

  public static int depthLimit(Field field) {
    return field.parameter(Parameter.DEPTH_LIMIT).asInt(DEFAULT_DEPTH_LIMIT);
  }

  /** The field whose column holds the {@link #pair}s. */
  public static Field pairs(Field field) {
    return field.below(String.valueOf(SEPARATOR));
  }

  public static BytesRef pair(String key, String value) {
    return new BytesRef(key + SEPARATOR + value);
  }
}
