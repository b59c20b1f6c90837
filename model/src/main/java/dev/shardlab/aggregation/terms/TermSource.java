package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;

/** Documents' terms on one shard, each as a long. */
interface TermSource {
  /** As {@link Values#read}. */
  RowBlock read(RowBlock block);

  /** The terms of the last read. */
  long[] terms();

  long min();

  long max();

  int compare(long left, long right);

  /** The term as a key that holds beyond this shard. */
  Object key(long term);

  KeyStyle style();

  /** The terms of one field or script. */
  record Single(Values values) implements TermSource {
    @Override
    public RowBlock read(RowBlock block) {
      return values.read(block);
    }

    @Override
    public long[] terms() {
      return values.longs();
    }

    @Override
    public long min() {
      return values.min();
    }

    @Override
    public long max() {
      return values.max();
    }

    @Override
    public int compare(long left, long right) {
      return values.compare(left, right);
    }

    @Override
    public Object key(long term) {
      if (values.encoding().hasDictionary()) {
        return values.term(term);
      }
      return values.encoding().isFloatingPoint()
          ? (Object) values.encoding().toDouble(term)
          : (Object) term;
    }

    @Override
    public KeyStyle style() {
      return KeyStyle.of(values);
    }
  }
}
