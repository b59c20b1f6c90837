package dev.shardlab.column;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where each document's values begin in a column. One past the last document gives the end. */
sealed interface ValueOffsets {
  /** With fewer values than one for so many documents, a full table wastes memory. */
  int SPARSE_BELOW_ONE_IN = 8;

  int of(int doc);

  long sizeInBytes();

  /** Which documents have a value, or null if that is all of them or none. */
  @Nullable Presence presence();

  /** Notes where the values of each of some documents begin and end. */
  default void read(int[] docs, int count, int[] starts, int[] ends) {
    for (int i = 0; i < count; i++) {
      starts[i] = of(docs[i]);
      ends[i] = of(docs[i] + 1);
    }
  }

  /** The smallest form of a table with an entry for each document and one more. */
  static ValueOffsets compact(int[] table, boolean multiValued) {
    int docCount = table.length - 1;
    if (!multiValued) {
      return Presence.of(table);
    }
    return table[docCount] < docCount / SPARSE_BELOW_ONE_IN
        ? new Sparse(
            Presence.of(table),
            IntStream.rangeClosed(0, docCount)
                .filter(doc -> doc == 0 || table[doc] > table[doc - 1])
                .map(doc -> table[doc])
                .toArray())
        : new Table(table, Presence.of(table));
  }

  /** Every document has one value, or none has any. */
  record OneEach(int valueCount) implements ValueOffsets {
    @Override
    public int of(int doc) {
      return Math.min(doc, valueCount);
    }

    @Override
    public @Nullable Presence presence() {
      return null;
    }

    @Override
    public long sizeInBytes() {
      return 0;
    }
  }

  record Table(int[] table, Presence presence) implements ValueOffsets {
    @Override
    public int of(int doc) {
      return table[doc];
    }

    @Override
    public void read(int[] docs, int count, int[] starts, int[] ends) {
      for (int i = 0; i < count; i++) {
        starts[i] = table[docs[i]];
        ends[i] = table[docs[i] + 1];
      }
    }

    @Override
    public long sizeInBytes() {
      return presence.sizeInBytes() + (long) Integer.BYTES * table.length;
    }
  }

  /**
   * No document has more than one value, so a value's index is the number of earlier documents that
   * have one.
   *
   * @param present a bit for each document
   * @param before how many bits are set before each word of {@code present}
   */
  record Presence(long[] present, int[] before) implements ValueOffsets {
    /** A gap is looked for once in so many documents. */
    private static final int RUN_DOCS = 256;

    static Presence of(int[] table) {
      long[] present = new long[table.length / Long.SIZE + 1];
      for (int doc = 0; doc + 1 < table.length; doc++) {
        present[doc / Long.SIZE] |= (table[doc + 1] > table[doc] ? 1L : 0) << doc;
      }
      int[] before = new int[present.length];
      for (int word = 1; word < before.length; word++) {
        before[word] = before[word - 1] + Long.bitCount(present[word - 1]);
      }
      return new Presence(present, before);
    }

    @Override
    public int of(int doc) {
      return before[doc >>> 6] + Long.bitCount(present[doc >>> 6] & ((1L << doc) - 1));
    }

    @Override
    public void read(int[] docs, int count, int[] starts, int[] ends) {
      for (int i = 0; i < count; i++) {
        starts[i] = of(docs[i]);
        ends[i] = starts[i] + ((int) (present[docs[i] >>> 6] >>> docs[i]) & 1);
      }
    }

    /** Notes where each document's value is, or returns false if one has none. */
    boolean locate(int[] docs, int count, int[] indices) {
      long[] words = present;
      int[] earlier = before;
      long allPresent = -1;
      for (int first = 0; first < count && allPresent < 0; first += RUN_DOCS) {
        for (int i = first, end = Math.min(count, first + RUN_DOCS); i < end; i++) {
          int doc = docs[i];
          long upToDoc = words[doc >>> 6] << ~doc; // The document's bit becomes the sign.
          allPresent &= upToDoc;
          indices[i] = earlier[doc >>> 6] + Long.bitCount(upToDoc) - 1;
        }
      }
      return allPresent < 0;
    }

    @Override
    public Presence presence() {
      return this;
    }

    @Override
    public long sizeInBytes() {
      return (long) (Long.BYTES + Integer.BYTES) * present.length;
    }
  }

  /** A table of just the documents that have values. */
  record Sparse(Presence presence, int[] table) implements ValueOffsets {
    @Override
    public int of(int doc) {
      return table[presence.of(doc)];
    }

    @Override
    public long sizeInBytes() {
      return presence.sizeInBytes() + (long) Integer.BYTES * table.length;
    }
  }
}
