package dev.shardlab.segment;

import dev.shardlab.field.ValueSink;
import dev.shardlab.mapping.Field;

/** Computes the values of one runtime field, in one segment. Confined to one search. */
public interface RuntimeValues {
  /** Opens those of a field. Scripts read segments, so a reader has to be given this. */
  interface Opener {
    RuntimeValues open(ShardReader reader, Field field, int segment);
  }

  /** Gives a document's values in the order emitted, or throws the script's failure. */
  void emit(int doc, ValueSink into);
}
