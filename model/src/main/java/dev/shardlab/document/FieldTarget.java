package dev.shardlab.document;

import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.LostValues;
import dev.shardlab.mapping.Mapping;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A field, with all that parsing asks of it worked out once.
 *
 * @param loaded false if its values are checked and then dropped
 */
record FieldTarget(
    Field field,
    FieldType type,
    Row.ColumnName column,
    @Nullable FieldValue nullValue,
    boolean ignoresMalformed,
    boolean takesArrays,
    boolean takesOneValue,
    boolean loaded,
    Map<LostValues, Row.ColumnName> lossColumns,
    List<FieldTarget> multiFields)
    implements PropertyTarget {
  static FieldTarget of(Field field, Mapping mapping) {
    Map<LostValues, Row.ColumnName> losses = new EnumMap<>(LostValues.class);
    for (LostValues kind : LostValues.values()) {
      losses.put(kind, new Row.ColumnName(kind.pathFor(field.path()), false));
    }
    return new FieldTarget(
        field,
        field.type(),
        new Row.ColumnName(field.path(), field.supports(Capability.FULL_TEXT)),
        field.type().nullValue(),
        field.type().ignoresMalformed(),
        field.supports(Capability.ARRAY_VALUES),
        field.supports(Capability.SINGLE_VALUE),
        isLoaded(field, mapping),
        losses,
        field.multiFields().stream().map(sub -> of(sub, mapping)).toList());
  }

  private static boolean isLoaded(Field field, Mapping mapping) {
    if (field.supports(Capability.FULL_TEXT) && !field.isIndexed()) {
      return false;
    }
    return field.supports(Capability.KEYS)
        ? mapping.loaded().hasPartOf(field.path())
        : mapping.loaded().has(field.path());
  }
}
