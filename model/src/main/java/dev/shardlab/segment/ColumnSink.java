package dev.shardlab.segment;

import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.field.ValueSink;
import java.util.function.IntSupplier;
import org.apache.lucene.util.BytesRef;

/**
 * Puts what a runtime field emits into a column. {@code doc} is asked for each value's document.
 */
public record ColumnSink(ColumnBuilder column, IntSupplier doc) implements ValueSink {
  @Override
  public void add(long value) {
    column.add(doc.getAsInt(), value);
  }

  @Override
  public void add(BytesRef term) {
    column.add(doc.getAsInt(), term);
  }

  @Override
  public void add(String further, BytesRef term) {
    throw new IllegalStateException("a runtime field has one column");
  }

  @Override
  public String documentId() {
    throw new IllegalStateException("a runtime field is not written with a document");
  }

  @Override
  public boolean isRouted() {
    return false;
  }

  @Override
  public void tooLong() {}

  @Override
  public void cutOff(double fraction) {}
}
