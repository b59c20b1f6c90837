package dev.shardlab.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.LostValues;
import java.io.IOException;

/** Gives one value to a field and its multi-fields, and deals with nulls and malformed values. */
final class FieldWriter {
  private static final int LONGEST_PREVIEW = 100;

  private final ParsedDocument document;
  private final boolean ignoresMalformedObjects;

  FieldWriter(ParsedDocument document, Engine engine) {
    this.document = document;
    this.ignoresMalformedObjects = engine.has(MappingTraits.IGNORES_MALFORMED_OBJECTS);
  }

  /** For the single token that the parser is at. */
  void write(FieldTarget target, JsonParser json, Row row) throws IOException {
    if (target.takesArrays()) {
      write(target, JsonValues.tree(json), row);
      return;
    }
    read(target, json, row);
    for (int i = 0; i < target.multiFields().size(); i++) {
      write(target.multiFields().get(i), json, row);
    }
  }

  /** Reading a structured value uses its parser up, so each multi-field gets a fresh one. */
  void write(FieldTarget target, JsonNode value, Row row) throws IOException {
    read(target, JsonValues.stream(value), row);
    for (FieldTarget multiField : target.multiFields()) {
      write(multiField, value, row);
    }
  }

  private void read(FieldTarget target, JsonParser given, Row row) throws IOException {
    JsonParser json = given;
    if (target.reader().isNull(json)) {
      if (target.nullValue() == null) {
        return;
      }
      json = JsonValues.stream(target.nullValue());
    }
    boolean scalar = json.currentToken().isScalarValue();
    int mark = row.size();
    try {
      if (!target.reader().read(json, row)) {
        document.ignoreLong(target.field());
        target.reader().recordLoss(LostValues.TOO_LONG, 1, row);
      }
    } catch (EngineException e) {
      if (target.ignoresMalformed() && (scalar || target.takesArrays())) {
        document.ignore(target.field());
      } else if (!target.ignoresMalformed() || !ignoresMalformedObjects) {
        throw malformed(
            target.field(), scalar && json.hasCurrentToken() ? json.getText() : "{...}", e);
      }
      target.reader().recordLoss(LostValues.MALFORMED, 1, row);
    }
    if (!target.loaded()) {
      row.truncate(mark);
    }
  }

  private BadDocument malformed(Field field, String value, EngineException cause) {
    String preview = value.substring(0, Math.min(value.length(), LONGEST_PREVIEW));
    return new BadDocument(
        "failed to parse field [%s] of type [%s] in document with id '%s'. Preview of field's value: '%s'"
            .formatted(field.path(), field.typeName(), document.id(), preview),
        cause);
  }
}
