package dev.shardlab.script;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.script.runtime.Batch;
import dev.shardlab.script.runtime.Kernel;
import dev.shardlab.script.runtime.ScriptNode;
import org.apache.lucene.util.ArrayUtil;

/** Nodes that read doc values without boxing, for one document or for a batch. */
final class DocValueNodes {
  private DocValueNodes() {}

  /** The first value, as the column holds it. */
  record LongValue(ScriptDocValues values) implements ScriptNode.OfLong, Batch.Source {
    @Override
    public long asLong() {
      return values.stored(0);
    }

    @Override
    public void read(int[] docs, int count, long[] into) {
      values.requireFirst(docs, count, into);
    }
  }

  static final class DoubleValue implements ScriptNode.OfDouble, Batch.Source {
    private final ScriptDocValues values;
    private final Encoding encoding;
    private double[] decoded = {};

    DoubleValue(ScriptDocValues values) {
      this.values = values;
      this.encoding = values.field().encoding();
    }

    @Override
    public double asDouble() {
      return encoding.toDouble(values.stored(0));
    }

    @Override
    public void read(int[] docs, int count, long[] into) {
      values.requireFirst(docs, count, into);
      decoded = ArrayUtil.grow(decoded, count);
      encoding.toDoubles(into, count, decoded);
      for (int i = 0; i < count; i++) {
        into[i] = Kernel.bits(decoded[i]);
      }
    }
  }

  /** The hour or minute of a date in milliseconds. */
  record ClockPart(ScriptDocValues values, long millisEach, int inCycle)
      implements ScriptNode.OfInt, Batch.Source {
    @Override
    public long asLong() {
      return of(values.stored(0));
    }

    @Override
    public void read(int[] docs, int count, long[] into) {
      values.requireFirst(docs, count, into);
      for (int i = 0; i < count; i++) {
        into[i] = of(into[i]);
      }
    }

    private long of(long millis) {
      return Math.floorMod(Math.floorDiv(millis, millisEach), inCycle);
    }
  }

  record Size(ScriptDocValues values) implements ScriptNode.OfInt, Batch.Source {
    @Override
    public long asLong() {
      return values.size();
    }

    @Override
    public void read(int[] docs, int count, long[] into) {
      Column column = values.column();
      for (int i = 0; i < count; i++) {
        into[i] = (long) column.end(docs[i]) - column.start(docs[i]);
      }
    }
  }

  record IsEmpty(ScriptDocValues values) implements ScriptNode.OfBoolean, Batch.Source {
    @Override
    public boolean test() {
      return values.isEmpty();
    }

    @Override
    public void read(int[] docs, int count, long[] into) {
      new Size(values).read(docs, count, into);
      for (int i = 0; i < count; i++) {
        into[i] = into[i] == 0 ? 1 : 0;
      }
    }
  }
}
