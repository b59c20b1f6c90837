package dev.shardlab.query;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;

/**
 * The matches in one segment, with one score for all of them or a score for each. Scores are
 * quickest to read in the order of their documents. Confined to one search.
 */
public final class Scored {
  private final FixedBitSet docs;
  private final boolean isConstant;
  private final float constant;
  private int[] listed = {};
  private float[] scores = {};
  private int size;
  private int lastRead;

  private Scored(FixedBitSet docs, boolean isConstant, float constant) {
    this.docs = docs;
    this.isConstant = isConstant;
    this.constant = constant;
  }

  public static Scored constant(FixedBitSet docs, float score) {
    return new Scored(docs, true, score);
  }

  /** No matches yet, in a segment of this size, and room for about so many. */
  public static Scored empty(int docCount, int expected) {
    Scored scored = new Scored(new FixedBitSet(docCount), false, 0);
    scored.listed = new int[expected];
    scored.scores = new float[expected];
    return scored;
  }

  public static Scored computed(FixedBitSet docs, IntToDoubleFunction score) {
    Scored scored = empty(docs.length(), docs.cardinality());
    DocSets.forEach(docs, doc -> scored.add(doc, (float) score.applyAsDouble(doc)));
    return scored;
  }

  /** Adds a match after all those so far, to an instance from {@link #empty}. */
  public void add(int doc, float score) {
    if (size == listed.length) {
      listed = ArrayUtil.grow(listed, 2 * size + 1);
      scores = Arrays.copyOf(scores, listed.length);
    }
    docs.set(doc);
    listed[size] = doc;
    scores[size++] = score;
  }

  public FixedBitSet docs() {
    return docs;
  }

  /** How many matches have a score of their own. */
  public int size() {
    return size;
  }

  public boolean isConstant() {
    return isConstant;
  }

  /** Meaningful only for a document that matches. */
  public float score(int doc) {
    if (lastRead + 1 < size && listed[lastRead + 1] == doc) {
      return scores[++lastRead];
    }
    return isConstant || !docs.get(doc) ? constant : scores[find(doc)];
  }

  /** The matches that score at least this much. */
  public FixedBitSet atLeast(float minimum) {
    return DocSets.keep(docs, doc -> score(doc) >= minimum);
  }

  /** The best score among some of the matches, or NaN if there are none. */
  public float max(FixedBitSet among) {
    float max = constant;
    for (int i = 0; i < size; i++) {
      if (!(scores[i] <= max) && among.get(listed[i])) {
        max = Math.max(max, scores[i]);
      }
    }
    return among.scanIsEmpty() ? Float.NaN : max;
  }

  /**
   * Searches only near the last match read: positions differ by no more than document numbers do.
   */
  private int find(int doc) {
    int distance = doc - listed[lastRead];
    int from = Math.max(0, lastRead + Math.min(0, distance));
    int to = lastRead + 1 + Math.min(Math.max(0, distance), size - lastRead - 1);
    lastRead = Arrays.binarySearch(listed, from, to, doc);
    return lastRead;
  }
}
