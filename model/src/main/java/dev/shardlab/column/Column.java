package dev.shardlab.column;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One field of one segment. Each document has an ascending run of longs, from {@link #start} to
 * {@link #end}, whose meaning an {@link Encoding} gives.
 */
public final class Column {
  private static final Longs NO_VALUES = new Longs.Wide(new long[0]);

  /** Counting by value pays while the table is no longer than this, or than the column. */
  private static final int SMALL_COUNT_TABLE = 1 << 12;

  /** A range that takes more of the documents than this is quicker to compare than to look up. */
  private static final int WIDE_ONE_IN = 4;

  /** Of the values without their signs: the least that is not 0, and about their sum. */
  public record Magnitudes(float least, double sum) {}

  private final int docCount;
  private final Longs values;
  private final int valueCount;
  private final long min;
  private final long max;
  private final Dictionary dictionary;
  private final boolean multiValued;

  private final Starts starts;

  private volatile int @Nullable [] docCounts;
  private volatile @Nullable FixedBitSet present;
  private volatile @Nullable Zones zones;
  private volatile @Nullable InvertedColumn inverted;
  private volatile @Nullable Magnitudes floatMagnitudes;

  private Column(
      int docCount,
      Longs values,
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
            ? new Starts.OneEach(valueCount)
            : Starts.compact(starts, multiValued);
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
        docCount, Longs.pack(values, count, min, max), count, min, max, starts, dictionary);
  }

  /** Joins the documents {@code docs.get(i)} of each column, and drops the terms left unused. */
  public static Column merge(List<Column> columns, List<int[]> docs) {
    return ColumnMerge.merge(columns, docs);
  }

  public int docCount() {
    return docCount;
  }

  public int valueCount() {
    return valueCount;
  }

  /** Whether every document has exactly one value, so that its index is the document's number. */
  public boolean isDense() {
    return starts instanceof Starts.OneEach && valueCount > 0;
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

  /** Notes the {@link #start} and {@link #end} of each of some documents. */
  public void readRuns(int[] docs, int count, int[] firsts, int[] ends) {
    starts.read(docs, count, firsts, ends);
  }

  /**
   * Copies each document's one value, or says false if some may have none or several.
   *
   * @param spare room for a number for each document
   */
  public boolean readOneEach(int[] docs, int count, int[] spare, long[] into) {
    if (!isDense() && !(starts instanceof Starts.Ranks ranks && ranks.locate(docs, count, spare))) {
      return false;
    }
    values.read(isDense() ? docs : spare, count, into);
    return true;
  }

  /** The least value. It exceeds {@link #max} if there is none. */
  public long min() {
    return min;
  }

  public long max() {
    return max;
  }

  /** No value of these {@code count} documents is below this. There must be at least one. */
  public long minIn(int firstDoc, int count) {
    return zones().min(start(firstDoc), start(firstDoc + count));
  }

  public long maxIn(int firstDoc, int count) {
    return zones().max(start(firstDoc), start(firstDoc + count));
  }

  /** Empty for numbers. After {@link #gather} it may hold terms that no document here has. */
  public Dictionary dictionary() {
    return dictionary;
  }

  /**
   * How many documents hold each value, indexed by the value less {@link #min}; null if the values
   * are too far apart for a table. Computed at first use. Do not modify.
   */
  public int @Nullable [] docCounts() {
    long spread = max - min;
    if (valueCount == 0 || spread < 0 || spread >= Math.max(SMALL_COUNT_TABLE, valueCount)) {
      return null;
    }
    int[] counts = docCounts;
    if (counts == null) {
      counts = countDocs((int) spread + 1);
      docCounts = counts;
    }
    return counts;
  }

  /** For a column of floats. Computed at first use. */
  public Magnitudes floatMagnitudes() {
    Magnitudes known = floatMagnitudes;
    if (known == null) {
      int least = Float.floatToIntBits(Float.MAX_VALUE);
      double sum = 0;
      for (int index = 0; index < valueCount; index++) {
        int stored = (int) values.get(index);
        int magnitude = stored < 0 ? ~stored : stored;
        least = magnitude == 0 ? least : Math.min(least, magnitude);
        sum += Float.intBitsToFloat(magnitude);
      }
      known = new Magnitudes(Float.intBitsToFloat(least), sum);
      floatMagnitudes = known;
    }
    return known;
  }

  /** The documents with a value from {@code from} to {@code to}, both included. Do not modify. */
  public FixedBitSet between(long from, long to) {
    if (from > to || from > max || to < min) {
      return new FixedBitSet(docCount);
    }
    if (from <= min && to >= max) {
      return present();
    }
    long low = Math.max(from, min);
    long high = Math.min(to, max);
    InvertedColumn lists = inverted();
    return lists == null || (isDense() && lists.listedBetween(low, high) > docCount / WIDE_ONE_IN)
        ? docsOf(zones().between(low, high))
        : lists.between(low, high);
  }

  /** The documents with any of these values, which are in ascending order. */
  public FixedBitSet anyOf(long... wanted) {
    InvertedColumn lists = inverted();
    if (lists == null) {
      return matching(value -> Arrays.binarySearch(wanted, value) >= 0);
    }
    FixedBitSet docs = new FixedBitSet(docCount);
    for (long value : wanted) {
      if (min <= value && value <= max) {
        lists.addBetween(value, value, docs);
      }
    }
    return docs;
  }

  /** The documents with a value that passes {@code test}. */
  public FixedBitSet matching(LongPredicate test) {
    return docsOf(ValueScan.matching(values, valueCount, test));
  }

  /** The documents with any value, as a set of the caller's own. */
  public FixedBitSet present() {
    FixedBitSet known = present;
    if (known == null) {
      known = new FixedBitSet(docCount);
      for (int doc = 0; doc < docCount && valueCount > 0; doc++) {
        if (start(doc) < end(doc)) {
          known.set(doc);
        }
      }
      present = known;
    }
    return known.clone();
  }

  /** A column of these documents, in this order. It shares the dictionary. */
  public Column gather(int[] docs) {
    if (isDense() && docs.length > 0) {
      long[] gathered = new long[docs.length];
      values.read(docs, docs.length, gathered);
      return of(docs.length, gathered, docs.length, null, dictionary);
    }
    ColumnBuilder gathered = new ColumnBuilder();
    for (int i = 0; i < docs.length; i++) {
      for (int index = start(docs[i]); index < end(docs[i]); index++) {
        gathered.add(i, values.get(index));
      }
    }
    return gathered.build(docs.length, dictionary, false);
  }

  public long sizeInBytes() {

    return (long) valueCount * values.bytesEach() + starts.sizeInBytes() + dictionary.sizeInBytes();
  }

  private Zones zones() {
    Zones known = zones;
    if (known == null) {
      known = new Zones(values, valueCount);
      zones = known;
    }
    return known;
  }

  /** Null for numbers of many values, whose ranges the zones serve in less memory. */
  private @Nullable InvertedColumn inverted() {
    InvertedColumn known = inverted;
    if (known == null && (dictionary.size() > 0 || max - min < SMALL_COUNT_TABLE)) {
      int[] counts = docCounts();
      known = counts == null ? null : new InvertedColumn(this, counts);
      inverted = known;
    }
    return known;
  }

  private FixedBitSet docsOf(FixedBitSet matchingValues) {
    if (isDense()) {
      return matchingValues;
    }
    long[] words = matchingValues.getBits();
    if (!multiValued) {
      return ValueScan.deposit(words, present());
    }
    FixedBitSet docs = new FixedBitSet(docCount);
    for (int word = 0, doc = 0; word < words.length; word++) {
      for (long bits = words[word]; bits != 0; bits &= bits - 1) {
        int index = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        while (end(doc) <= index) {
          doc++;
        }
        docs.set(doc);
      }
    }
    return docs;
  }

  private int[] countDocs(int tableSize) {
    int[] counts = new int[tableSize];
    for (int doc = 0; doc < docCount; doc++) {
      for (int first = start(doc), index = first; index < end(doc); index++) {
        long value = values.get(index);
        if (index == first || value != values.get(index - 1)) {
          counts[(int) (value - min)]++;
        }
      }
    }
    return counts;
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
