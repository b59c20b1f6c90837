package dev.shardlab.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.Flattened;
import dev.shardlab.mapping.Mapping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field with all that parsing asks of it worked out once.
 *
 * @param loaded false if its values are checked and then dropped
 */
record FieldTarget(
    Field field,
    ValueReader reader,
    @Nullable JsonNode nullValue,
    boolean ignoresMalformed,
    boolean loaded,
    List<FieldTarget> multiFields)
    implements Target {

  static FieldTarget of(Field field, Mapping mapping) {
    return new FieldTarget(
        field,
        new ValueReader(field, mapping.engine()),
        Flattened.is(field) ? null : field.nullValue(),
        field.ignoresMalformed(),
        isLoaded(field, mapping),
        field.multiFields().stream().map(sub -> of(sub, mapping)).toList());
  }

  /** Whether an array may be one value, as {@code [lon, lat]} is. */
  boolean takesArrays() {
    return field.type() instanceof FieldType.Geo;
  }

  private static boolean isLoaded(Field field, Mapping mapping) {
    if (field.type() instanceof FieldType.Text && !field.isIndexed()) {
      return false;
    }
    return Flattened.is(field)
        ? mapping.loaded().hasPartOf(field.path())
        : mapping.loaded().has(field.path());
  }
}
