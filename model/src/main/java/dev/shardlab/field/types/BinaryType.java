package dev.shardlab.field.types;

import dev.shardlab.column.Encoding;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** {@code binary}: the bytes that a Base64 string stands for. */
final class BinaryType extends FieldType {
  private final boolean stored;
  private final boolean docValues;

  BinaryType(Parameters parameters) {
    super(parameters, ValueType.STRING, Encoding.BYTES);
    stored = parameters.get("store").flag(false);
    docValues = parameters.get("doc_values").flag(false);
    deny(Capability.FIELD_PATTERNS);
  }

  @Override
  public boolean hasDocValues() {
    return docValues;
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    String text = value.text();
    if (stored || docValues) {
      into.add(new ValueFormat.Binary().parseBytes(text));
    }
  }

  @Override
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    super.format(pattern, zone);
    return new ValueFormat.Binary();
  }
}
