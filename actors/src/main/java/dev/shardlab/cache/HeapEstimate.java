package dev.shardlab.cache;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a request or a partial result holds, by walking it. */
final class HeapEstimate {
  private static final int HEADER_BYTES = 16;
  private static final int SLOT_BYTES = 8;
  private static final Map<Class<?>, Integer> NARROW_ELEMENTS =
      Map.of(
          byte.class,
          1,
          boolean.class,
          1,
          short.class,
          2,
          char.class,
          2,
          int.class,
          4,
          float.class,
          4);

  /** The reference fields of records. Other classes are opaque, and count as a header. */
  private static final ClassValue<List<Field>> REFERENCES =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.of(type.getDeclaredFields())
              .filter(
                  field ->
                      !Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive())
              .filter(Field::trySetAccessible)
              .toList();
        }
      };

  private HeapEstimate() {}

  static long of(@Nullable Object value) {
    if (value == null) {
      return SLOT_BYTES;
    }
    return SLOT_BYTES + HEADER_BYTES + contents(value);
  }

  private static long contents(Object value) {
    if (value instanceof Record) {
      return REFERENCES.get(value.getClass()).stream()
          .mapToLong(field -> of(read(field, value)))
          .sum();
    } else if (value instanceof String text) {
      return text.length();
    } else if (value instanceof BytesRef bytes) {
      return bytes.length;
    } else if (value instanceof Collection<?> elements) {
      return sum(elements);
    } else if (value instanceof JsonNode tree) {
      return tree.isContainerNode() ? sum(tree) : tree.asText().length();
    } else if (value instanceof Map<?, ?> map) {
      return sum(map.keySet()) + sum(map.values());
    } else if (value instanceof Object[] elements) {
      return sum(Arrays.asList(elements));
    } else if (value.getClass().isArray()) {
      return (long) Array.getLength(value)
          * NARROW_ELEMENTS.getOrDefault(value.getClass().getComponentType(), Long.BYTES);
    }
    return 0;
  }

  private static long sum(Iterable<?> elements) {
    long bytes = 0;
    for (Object element : elements) {
      bytes += of(element);
    }
    return bytes;
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field + " was made accessible", e);
    }
  }
}
