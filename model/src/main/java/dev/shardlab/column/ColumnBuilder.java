package dev.shardlab.column;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Gathers one field's values, either numbers or terms, in ascending order of document. */
public final class ColumnBuilder {
  private final boolean keepsRepeatedTerms;
  private final boolean keepsOrder;
  private final TermTable terms = new TermTable();
  private long[] values = new long[8];
  private int size;
  private boolean expectsRepeats = true;

  /** Each value's document; null for as long as value i belongs to document i. */
  private int @Nullable [] docs;

  /** As in doc values, a document keeps repeats of a number but not of a term. */
  public ColumnBuilder() {
    this(false, false);
  }

  private ColumnBuilder(boolean keepsRepeatedTerms, boolean keepsOrder) {
    this.keepsOrder = keepsOrder;
    this.keepsRepeatedTerms = keepsRepeatedTerms;
  }

  /** For what a script emits. */
  public static ColumnBuilder keepingRepeatedTerms() {
    return new ColumnBuilder(true, false);
  }

  /**
   * Neither sorts a document's values nor drops any: for copies, and for text, whose positions and
   * scores depend on both.
   */
  public static ColumnBuilder inGivenOrder() {
    return new ColumnBuilder(true, true);
  }

  /** Spares looking up the terms that follow. Any repeats are still found, by sorting. */
  public void expectFewRepeats() {
    expectsRepeats = false;
  }

  public void add(int doc, BytesRef term) {
    add(doc, expectsRepeats ? terms.add(term) : terms.append(term));
  }

  public void add(int doc, long value) {
    if (size == values.length) {
      values = ArrayUtil.growExact(values, size + size / 2);
    }
    if (docs == null && doc != size) {
      docs = new int[size];
      Arrays.setAll(docs, index -> index);
    }
    if (docs != null) {
      docs = docs.length > size ? docs : Arrays.copyOf(docs, values.length);
      docs[size] = doc;
    }
    values[size++] = value;
  }

  /**
   * Makes room for this many times the values so far, so that the array need not be copied as it
   * grows.
   */
  public void reserve(double factor) {
    int capacity = (int) Math.min(Math.round(size * factor), ArrayUtil.MAX_ARRAY_LENGTH);
    values = capacity > values.length ? Arrays.copyOf(values, capacity) : values;
  }

  /** Builds the column. The builder must not be used afterwards. */
  public Column build(int docCount) {
    Dictionary dictionary = terms.size() == 0 ? Dictionary.EMPTY : renumberInTermOrder();
    return build(docCount, dictionary, dictionary.size() > 0 && !keepsRepeatedTerms);
  }

  /**
   * Builds a column whose documents each take the values of some of the documents that were added.
   * The builder must not be used afterwards.
   *
   * @param added how many documents there are to take from
   * @param takers ascending; null if there is one source for each document
   */
  public Column buildFrom(int added, int[] sources, int @Nullable [] takers, int docCount) {
    Column own = build(added);
    if (takers == null) {
      return own.gather(sources);
    }
    ColumnBuilder taken = new ColumnBuilder();
    for (int i = 0; i < sources.length; i++) {
      for (int index = own.start(sources[i]); index < own.end(sources[i]); index++) {
        taken.add(takers[i], own.value(index));
      }
    }
    return taken.build(docCount, own.dictionary(), terms.size() > 0 && !keepsRepeatedTerms);
  }

  /** Builds a column whose values were added as ordinals of {@code dictionary}. */
  public Column build(int docCount, Dictionary dictionary, boolean dropsRepeats) {
    if (size == 0) {
      return Column.empty(docCount);
    }
    if (docs == null && size == docCount) {
      return Column.of(docCount, values, size, null, dictionary);
    }
    int[] starts = new int[docCount + 1];
    int kept = 0;
    int next = 0;
    for (int doc = 0; doc < docCount; doc++) {
      int first = next;
      while (next < size && docOf(next) == doc) {
        next++;
      }
      if (next - first > 1 && !keepsOrder) {
        Arrays.sort(values, first, next);
      }
      for (int i = first; i < next; i++) {
        if (!dropsRepeats || i == first || values[i] != values[kept - 1]) {
          values[kept++] = values[i];
        }
      }
      starts[doc + 1] = kept;
    }
    return Column.of(docCount, values, kept, starts, dictionary);
  }

  private int docOf(int index) {
    return docs == null ? index : docs[index];
  }

  private Dictionary renumberInTermOrder() {
    int[] ordinals = new int[terms.size()];
    Dictionary dictionary = terms.sort(ordinals, !expectsRepeats);
    for (int i = 0; i < size; i++) {
      values[i] = ordinals[(int) values[i]];
    }
    return dictionary;
  }
}
