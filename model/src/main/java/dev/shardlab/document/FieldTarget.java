package dev.shardlab.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Wildcards;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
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

  static FieldTarget of(Field field, List<String> loadedPatterns) {
    return new FieldTarget(
        field,
        new ValueReader(field),
        field.nullValue(),
        field.ignoresMalformed(),
        loadedPatterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, field.path())),
        field.multiFields().stream().map(sub -> of(sub, loadedPatterns)).toList());
  }

  /** Whether an array may be one value, as {@code [lon, lat]} is. */
  boolean takesArrays() {
    return field.type() instanceof FieldType.Geo;
  }
}
