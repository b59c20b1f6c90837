package dev.shardlab.query.plan;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.QueryTraits;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity.SimScorer;

/** Lucene's BM25, as each engine scales it. */
public final class Bm25 {
  private static final BM25Similarity SIMILARITY = new BM25Similarity();

  private Bm25() {}

  /** The boost to hand to Lucene for one that the user gave. */
  public static float scale(Engine engine, float boost) {
    return engine.has(QueryTraits.BM25_TIMES_K1_PLUS_ONE)
        ? boost * (1 + SIMILARITY.getK1())
        : boost;
  }

  static SimScorer scorer(
      Engine engine, float boost, CollectionStatistics field, TermStatistics term) {
    return SIMILARITY.scorer(scale(engine, boost), field, term);
  }
}
