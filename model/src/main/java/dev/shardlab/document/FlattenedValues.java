package dev.shardlab.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.Flattened;
import org.apache.lucene.util.BytesRef;

/** Reads the leaves of a flattened field's object, each as a keyword. */
record FlattenedValues(Field field, Field pairs, int ignoreAbove) {
  static FlattenedValues of(Field field) {
    return new FlattenedValues(
        field, Flattened.pairs(field), ((FieldType.Keyword) field.type()).ignoreAbove());
  }

  void read(JsonNode value, Row row) {
    if (!value.isObject()) {
      throw EngineException.parsing("expected an object, but found " + value.getNodeType());
    }
    value.forEachEntry((key, child) -> read(key, child, 1, row));
  }

  private void read(String key, JsonNode value, int depth, Row row) {
    if (depth > Flattened.depthLimit(field)) {
      throw EngineException.illegalArgument("the object is deeper than [depth_limit] allows");
    }
    JsonNode leaf = value.isNull() ? field.nullValue() : value;
    if (value.isObject()) {
      value.forEachEntry((name, child) -> read(key + "." + name, child, depth + 1, row));
    } else if (value.isArray()) {
      value.forEach(element -> read(key, element, depth, row));
    } else if (leaf != null && leaf.asText().length() <= ignoreAbove) {
      row.add(field, new BytesRef(leaf.asText()));
      row.add(pairs, Flattened.pair(key, leaf.asText()));
    }
  }
}
