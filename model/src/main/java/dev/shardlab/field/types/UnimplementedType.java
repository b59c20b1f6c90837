package dev.shardlab.field.types;

import dev.shardlab.column.Encoding;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.field.ValueType;

/** A type that Shardlab cannot search. Its values are kept in {@code _source} only, unchecked. */
final class UnimplementedType extends FieldType {
  UnimplementedType(Parameters parameters) {
    super(parameters, ValueType.STRING, Encoding.BYTES);
    parameters.acceptAll();
  }

  @Override
  public boolean isImplemented() {
    return false;
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {}
}
