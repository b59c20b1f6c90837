package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueType;

/**
 * A base for types that only their own queries can search, and that cannot be aggregated or sorted
 * on.
 */
abstract class OpaqueType extends FieldType {
  OpaqueType(Parameters parameters) {
    this(parameters, Encoding.BYTES);
  }

  OpaqueType(Parameters parameters, Encoding encoding) {
    super(parameters, encoding.isNumber() ? ValueType.NUMBER : ValueType.STRING, encoding);
    deny(Capability.FIELD_PATTERNS);
    deny(Capability.DOCVALUE_FIELDS);
  }

  @Override
  public boolean hasDocValues() {
    return false;
  }

  @Override
  public void requireDocValues() {
    throw refusal("does not support sorting, scripting or aggregating");
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    throw context.refusal(
        "Field [" + path() + "] of type [" + name() + "] does not support term queries");
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return value.tree();
  }
}
