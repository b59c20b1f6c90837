package dev.shardlab.column;

import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The doc values of one field in one segment. Immutable. Each document has ascending longs, at the
 * indices from {@link #start} to {@link #end}, whose meaning an {@link Encoding} gives. Only full
 * text keeps the order in which it was written.
 */
public final class Column {
  private static final PackedLongs NO_VALUES = new PackedLongs.Wide(new long[0]);

  /** A whole number of words of a bit set, and small enough for the first-level cache. */
  private static final int SCAN_VALUES = 1024;

  private final int docCount;
  private final PackedLongs values;
  private final int valueCount;
  private final long min;
  private final long max;
  private final Dictionary dictionary;
  private final boolean multiValued;

  private final ValueOffsets starts;

  private Column(
      int docCount,
      PackedLongs values,
      int valueCount,
      long min,
      long max,
      int @Nullable [] starts,
      Dictionary dictionary) {
    this.docCount = docCount;
    this.values = values;
    this.valueCount = valueCount;
    this.min = min;
    this.max = max;
    this.dictionary = dictionary;
    this.multiValued = starts != null && hasLongRun(starts);
    this.starts =
        starts == null || (!multiValued && valueCount == docCount)
            ? new ValueOffsets.OneEach(valueCount)
            : ValueOffsets.compact(starts, multiValued);
  }

  private Column(Column layout, long[] ordinals, Dictionary dictionary) {
    this.docCount = layout.docCount;
    this.valueCount = layout.valueCount;
    this.min = 0;
    this.max = dictionary.size() - 1L;
    this.values = PackedLongs.pack(ordinals, valueCount, min, max);
    this.dictionary = dictionary;
    this.multiValued = layout.multiValued;
    this.starts = layout.starts;
  }

  public static Column empty(int docCount) {
    return new Column(
        docCount, NO_VALUES, 0, Long.MAX_VALUE, Long.MIN_VALUE, null, Dictionary.EMPTY);
  }

  static Column of(
      int docCount, long[] values, int count, int @Nullable [] starts, Dictionary dictionary) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      if (values[i] < min) {
        min = values[i];
      }
      if (values[i] > max) {
        max = values[i];
      }
    }
    return new Column(
        docCount, PackedLongs.pack(values, count, min, max), count, min, max, starts, dictionary);
  }

  /** Joins the documents {@code docs.get(i)} of each column, and drops the terms left unused. */
  public static Column merge(List<Column> columns, List<int[]> docs) {
    return new ColumnMerge(columns, docs).run();
  }

  public int docCount() {
    return docCount;
  }

  public int valueCount() {
    return valueCount;
  }

  /** Whether every document has exactly one value, so that its index is the document's number. */
  public boolean isDense() {
    return starts instanceof ValueOffsets.OneEach && valueCount > 0;
  }

  public boolean isMultiValued() {
    return multiValued;
  }

  public int start(int doc) {
    return starts.of(doc);
  }

  public int end(int doc) {
    return start(doc + 1);
  }

  public long value(int index) {
    return values.get(index);
  }

  /** Copies {@code count} consecutive values to the start of {@code into}. */
  public void read(int from, int count, long[] into) {
    values.read(from, count, into);
  }

  /** Copies the values at the first {@code count} of {@code indices}. */
  public void read(int[] indices, int count, long[] into) {
    values.read(indices, count, into);
  }

  /** Reads the {@link #start} and {@link #end} of each of some documents. */
  public void readRuns(int[] docs, int count, int[] firsts, int[] ends) {
    starts.read(docs, count, firsts, ends);
  }

  /**
   * Copies each document's one value, or returns false if some may have none or several.
   *
   * @param spare room for a number for each document
   */
  public boolean readOneEach(int[] docs, int count, int[] spare, long[] into) {
    if (!isDense()
        && !(starts instanceof ValueOffsets.Presence presence
            && presence.locate(docs, count, spare))) {
      return false;
    }
    values.read(isDense() ? docs : spare, count, into);
    return true;
  }

  /** Is given a value, its index in the column and its document. */
  public interface ValueVisitor {
    void visit(int doc, int index, long value);
  }

  /**
   * Visits the values of the documents from {@code from} up to {@code to}, without a document's
   * repeats.
   */
  public void forEachDistinct(int from, int to, ValueVisitor visitor) {
    for (int doc = from, index = start(from); doc < to; doc++) {
      for (int first = index, end = end(doc); index < end; index++) {
        long value = values.get(index);
        if (index == first || value != values.get(index - 1)) {
          visitor.visit(doc, index, value);
        }
      }
    }
  }

  /** The least value. It exceeds {@link #max} if there is none. */
  public long min() {
    return min;
  }

  public long max() {
    return max;
  }

  /** Empty for numbers. After {@link #gather} it may hold terms that no document here has. */
  public Dictionary dictionary() {
    return dictionary;
  }

  /** The documents with a value that passes {@code test}. */
  public FixedBitSet matching(LongPredicate test) {
    FixedBitSet passing = new FixedBitSet(valueCount);
    long[] words = passing.getBits();
    long[] read = new long[Math.min(valueCount, SCAN_VALUES)];
    for (int first = 0; first < valueCount; first += SCAN_VALUES) {
      int count = Math.min(SCAN_VALUES, valueCount - first);
      values.read(first, count, read);
      for (int i = 0; i < count; i++) {
        words[(first + i) >>> 6] |= (test.test(read[i]) ? 1L : 0) << i;
      }
    }
    return docsOf(passing);
  }

  /** The documents that hold the values at these indices. It may return its argument. */
  public FixedBitSet docsOf(FixedBitSet indices) {
    if (isDense()) {
      return indices;
    }
    return multiValued ? docsOfAny(indices.getBits()) : keepNth(present(), indices.getBits());
  }

  /** The documents with any value. The caller may modify the set. */
  public FixedBitSet present() {
    FixedBitSet docs = new FixedBitSet(docCount);
    ValueOffsets.Presence presence = starts.presence();
    if (presence == null) {
      docs.set(0, valueCount);
    } else {
      System.arraycopy(presence.present(), 0, docs.getBits(), 0, docs.getBits().length);
    }
    return docs;
  }

  /** A column of these documents, in this order. It shares the dictionary. */
  public Column gather(int[] docs) {
    if (isDense() && docs.length > 0) {
      long[] gathered = new long[docs.length];
      values.read(docs, docs.length, gathered);
      return of(docs.length, gathered, docs.length, null, dictionary);
    }
    ColumnBuilder gathered = ColumnBuilder.inGivenOrder();
    for (int i = 0; i < docs.length; i++) {
      for (int index = start(docs[i]); index < end(docs[i]); index++) {
        gathered.add(i, values.get(index));
      }
    }
    return gathered.build(docs.length, dictionary, false);
  }

  /** The same for a run of documents. */
  public Column slice(int first, int count) {
    if (count == docCount) {
      return this;
    }
    if (isDense()) {
      long[] run = new long[count];
      values.read(first, count, run);
      return of(count, run, count, null, dictionary);
    }
    return gather(IntStream.range(first, first + count).toArray());
  }

  /** The same values, with a dictionary of only the terms that some document has. */
  public Column withoutUnusedTerms() {
    if (dictionary.size() == 0) {
      return this;
    }
    long[] ordinals = new long[valueCount];
    values.read(0, valueCount, ordinals);
    FixedBitSet used = new FixedBitSet(dictionary.size());
    for (long ordinal : ordinals) {
      used.set((int) ordinal);
    }
    int[] kept = new int[used.cardinality()];
    if (kept.length == dictionary.size()) {
      return this;
    }
    int[] renumbered = new int[dictionary.size()];
    for (int next = 0; next < kept.length; next++) {
      kept[next] = used.nextSetBit(next == 0 ? 0 : kept[next - 1] + 1);
      renumbered[kept[next]] = next;
    }
    for (int index = 0; index < valueCount; index++) {
      ordinals[index] = renumbered[(int) ordinals[index]];
    }
    return new Column(this, ordinals, dictionary.subset(kept));
  }

  public long sizeInBytes() {

    return (long) valueCount * values.bytesEach() + starts.sizeInBytes() + dictionary.sizeInBytes();
  }

  private FixedBitSet docsOfAny(long[] indices) {
    FixedBitSet docs = new FixedBitSet(docCount);
    for (int word = 0, doc = 0; word < indices.length; word++) {
      for (long bits = indices[word]; bits != 0; bits &= bits - 1) {
        int index = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        while (end(doc) <= index) {
          doc++;
        }
        docs.set(doc);
      }
    }
    return docs;
  }

  /** Keeps the nth document of {@code docs} only if the nth of the flags is set. */
  private static FixedBitSet keepNth(FixedBitSet docs, long[] flags) {
    long[] words = docs.getBits();
    for (int word = 0, index = 0; word < words.length; word++) {
      long kept = 0;
      for (long bits = words[word]; bits != 0; bits &= bits - 1, index++) {
        kept |= bits & -bits & -(flags[index >>> 6] >>> index & 1);
      }
      words[word] = kept;
    }
    return docs;
  }

  private static boolean hasLongRun(int[] starts) {
    for (int doc = 1; doc < starts.length; doc++) {
      if (starts[doc] - starts[doc - 1] > 1) {
        return true;
      }
    }
    return false;
  }
}
