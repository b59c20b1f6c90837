package dev.shardlab.query;

import java.util.function.IntToDoubleFunction;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The matches in one segment, with one score for all of them or a score for each. */
public final class Scored {
  private final FixedBitSet docs;
  private final float constant;
  private final float @Nullable [] byDoc;

  private Scored(FixedBitSet docs, float constant, float @Nullable [] byDoc) {
    this.docs = docs;
    this.constant = constant;
    this.byDoc = byDoc;
  }

  public static Scored constant(FixedBitSet docs, float score) {
    return new Scored(docs, score, null);
  }

  public static Scored of(FixedBitSet docs, float[] byDoc) {
    return new Scored(docs, 0, byDoc);
  }

  public static Scored computed(FixedBitSet docs, IntToDoubleFunction score) {
    float[] byDoc = new float[docs.length()];
    DocSets.forEach(docs, doc -> byDoc[doc] = (float) score.applyAsDouble(doc));
    return of(docs, byDoc);
  }

  public FixedBitSet docs() {
    return docs;
  }

  public boolean isConstant() {
    return byDoc == null;
  }

  /** Meaningful only for a document that matches. */
  public float score(int doc) {
    return byDoc == null ? constant : byDoc[doc];
  }

  /** The matches that score at least this much. */
  public FixedBitSet atLeast(float minimum) {
    return DocSets.keep(docs, doc -> score(doc) >= minimum);
  }

  /** The best score among some of the matches, or NaN if there are none. */
  public float max(FixedBitSet among) {
    if (among.scanIsEmpty()) {
      return Float.NaN;
    }
    float[] max = {constant};
    if (!isConstant()) {
      DocSets.forEach(among, doc -> max[0] = Math.max(max[0], score(doc)));
    }
    return max[0];
  }
}
