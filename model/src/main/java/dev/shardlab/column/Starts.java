package dev.shardlab.column;

import com.carrotsearch.hppc.IntArrayList;

/** Where each document's values begin in a column. The document after the last gives the end. */
sealed interface Starts {
  /** A table pays once more than one document in this many has a value. */
  int SPARSE_BELOW_ONE_IN = 8;

  int of(int doc);

  long sizeInBytes();

  /** The smallest form of a table with an entry for each document and one more. */
  static Starts compact(int[] table) {
    int docCount = table.length - 1;
    return table[docCount] < docCount / SPARSE_BELOW_ONE_IN ? Sparse.of(table) : new Table(table);
  }

  /** Every document has one value, or none has any. */
  record OneEach(int valueCount) implements Starts {
    @Override
    public int of(int doc) {
      return Math.min(doc, valueCount);
    }

    @Override
    public long sizeInBytes() {
      return 0;
    }
  }

  record Table(int[] starts) implements Starts {
    @Override
    public int of(int doc) {
      return starts[doc];
    }

    @Override
    public long sizeInBytes() {
      return (long) Integer.BYTES * starts.length;
    }
  }

  /**
   * A table of just the documents that have values.
   *
   * @param present a bit for each document
   * @param before how many bits are set before each word of {@code present}
   */
  record Sparse(long[] present, int[] before, int[] starts) implements Starts {
    static Sparse of(int[] table) {
      long[] present = new long[table.length / Long.SIZE + 1];
      IntArrayList starts = IntArrayList.from(0);
      for (int doc = 0; doc + 1 < table.length; doc++) {
        if (table[doc + 1] > table[doc]) {
          present[doc / Long.SIZE] |= 1L << doc;
          starts.add(table[doc + 1]);
        }
      }
      int[] before = new int[present.length];
      for (int word = 1; word < before.length; word++) {
        before[word] = before[word - 1] + Long.bitCount(present[word - 1]);
      }
      return new Sparse(present, before, starts.toArray());
    }

    @Override
    public int of(int doc) {
      int word = doc >>> 6;
      return starts[before[word] + Long.bitCount(present[word] & ((1L << doc) - 1))];
    }

    @Override
    public long sizeInBytes() {
      return (long) Long.BYTES * present.length
          + (long) Integer.BYTES * (before.length + starts.length);
    }
  }
}
