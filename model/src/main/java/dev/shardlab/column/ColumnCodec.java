package dev.shardlab.column;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import org.apache.lucene.util.BytesRef;

/** Serializes a column, to send it to another JVM. */
public final class ColumnCodec {
  private ColumnCodec() {}

  public static void write(Column column, Output output) {
    output.writeVarInt(column.valueCount(), true);
    if (column.valueCount() == 0) {
      return;
    }
    output.writeLong(column.min());
    for (int index = 0; index < column.valueCount(); index++) {
      output.writeVarLong(column.value(index) - column.min(), true);
    }
    output.writeBoolean(column.isDense());
    for (int doc = 0; !column.isDense() && doc < column.docCount(); doc++) {
      output.writeVarInt(column.end(doc) - column.start(doc), true);
    }
    writeTerms(column.dictionary(), output);
  }

  public static Column read(int docCount, Input input) {
    long[] values = new long[input.readVarInt(true)];
    if (values.length == 0) {
      return Column.empty(docCount);
    }
    long min = input.readLong();
    for (int index = 0; index < values.length; index++) {
      values[index] = min + input.readVarLong(true);
    }
    int[] starts = input.readBoolean() ? null : new int[docCount + 1];
    for (int doc = 0; starts != null && doc < docCount; doc++) {
      starts[doc + 1] = starts[doc] + input.readVarInt(true);
    }
    return Column.of(docCount, values, values.length, starts, readTerms(input));
  }

  public static void writeTerms(Dictionary terms, Output output) {
    output.writeVarInt(terms.size(), true);
    for (int ordinal = 0; ordinal < terms.size(); ordinal++) {
      output.writeVarInt(terms.term(ordinal).length, true);
    }
    for (int ordinal = 0; ordinal < terms.size(); ordinal++) {
      BytesRef term = terms.term(ordinal);
      output.writeBytes(term.bytes, term.offset, term.length);
    }
  }

  public static Dictionary readTerms(Input input) {
    int size = input.readVarInt(true);
    int[] starts = new int[size + 1];
    for (int ordinal = 0; ordinal < size; ordinal++) {
      starts[ordinal + 1] = starts[ordinal] + input.readVarInt(true);
    }
    return new Dictionary(input.readBytes(starts[size]), starts);
  }

  public static void writeBytes(BytesRef bytes, Output output) {
    output.writeVarInt(bytes.length, true);
    output.writeBytes(bytes.bytes, bytes.offset, bytes.length);
  }

  public static BytesRef readBytes(Input input) {
    return new BytesRef(input.readBytes(input.readVarInt(true)));
  }
}
