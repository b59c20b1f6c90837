package dev.shardlab.document;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.ValueSink;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.LostValues;
import org.apache.lucene.util.BytesRef;

/** Gives one value to a field and its multi-fields, and deals with nulls and malformed values. */
@SuppressWarnings("NullAway.Init") // The target and the row are set before a type sees the sink.
final class FieldWriter implements ValueSink {
  private static final int MAX_PREVIEW_LENGTH = 100;

  private final ParsedDocument document;
  private final boolean ignoresMalformedObjects;
  private FieldTarget target;
  private Row row;

  FieldWriter(ParsedDocument document, Engine engine) {
    this.document = document;
    this.ignoresMalformedObjects = engine.has(MappingTraits.IGNORES_MALFORMED_OBJECTS);
  }

  void write(FieldTarget field, FieldValue given, Row into) {
    FieldValue value = given.token() == JsonToken.VALUE_NULL ? field.nullValue() : given;
    if (value != null) {
      target = field;
      row = into;
      parse(value);
    }
    for (int i = 0; i < field.multiFields().size(); i++) {
      FieldTarget multiField = field.multiFields().get(i);
      if (given.token() == JsonToken.START_OBJECT) {
        field
            .type()
            .multiFieldValues(given.tree(), multiField.type())
            .forEach(part -> write(multiField, FieldValue.of(part), into));
      } else {
        write(multiField, given, into);
      }
    }
  }

  @Override
  public void add(long value) {
    row.add(target.column(), value);
  }

  @Override
  public void add(BytesRef term) {
    row.add(target.column(), term);
  }

  @Override
  public void add(String column, BytesRef term) {
    row.add(new Row.ColumnName(column, false), term);
  }

  @Override
  public String documentId() {
    return document.id();
  }

  @Override
  public boolean isRouted() {
    return document.isRouted;
  }

  @Override
  public void tooLong() {
    document.ignoreLong(target.field());
    recordLoss(LostValues.TOO_LONG, 1);
  }

  @Override
  public void cutOff(double fraction) {
    if (Math.abs(fraction) > 0) {
      recordLoss(LostValues.FRACTION, fraction);
    }
  }

  private void parse(FieldValue value) {
    int mark = row.size();
    try {
      if (target.takesOneValue() && row.has(target.column())) {
        throw EngineException.illegalArgument(
            "it does not support indexing multiple values in the same document");
      }
      target.type().parse(value, this);
    } catch (EngineException e) {
      malformed(value, e);
    }
    if (!target.loaded()) {
      row.truncate(mark);
    }
  }

  private void malformed(FieldValue value, EngineException cause) {
    Field field = target.field();
    boolean scalar = value.token().isScalarValue();
    if (target.ignoresMalformed() && (scalar || target.takesArrays())) {
      document.ignore(field);
    } else if (!target.ignoresMalformed() || !ignoresMalformedObjects) {
      String text = scalar ? value.text() : "{...}";
      String preview = text.substring(0, Math.min(text.length(), MAX_PREVIEW_LENGTH));
      throw new ParsingFailure(
          "failed to parse field [%s] of type [%s] in document with id '%s'. Preview of field's value: '%s'"
              .formatted(field.path(), field.typeName(), document.id(), preview),
          cause);
    }
    recordLoss(LostValues.MALFORMED, 1);
  }

  private void recordLoss(LostValues kind, double amount) {
    row.add(requireNonNull(target.lossColumns().get(kind)), Encoding.encodeDouble(amount));
  }
}
