package dev.shardlab.field.types;

import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.json.Json;
import org.apache.lucene.util.BytesRef;

/**
 * {@code percolator}: the JSON of a query. Storage knows no queries, so the shard checks it
 * beforehand.
 */
final class PercolatorType extends OpaqueType {
  PercolatorType(Parameters parameters) {
    super(parameters);
    allow(Capability.STORED_QUERIES, Capability.SINGLE_VALUE);
    deny(Capability.COPY_TO);
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    into.add(new BytesRef(Json.bytes(value.tree())));
  }
}
