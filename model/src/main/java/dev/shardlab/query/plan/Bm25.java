package dev.shardlab.query.plan;

import dev.shardlab.engine.QueryTraits;
import dev.shardlab.query.ShardContext;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity.SimScorer;

/** Lucene's BM25, as each engine scales it. */
public final class Bm25 {
  private static final BM25Similarity SIMILARITY = new BM25Similarity();

  private Bm25() {}

  /**
   * The boost to hand to Lucene for one that the user gave. The percolator leaves Lucene's scores
   * as they are.
   */
  public static float scale(ShardContext context, float boost) {
    return context.engine().has(QueryTraits.BM25_TIMES_K1_PLUS_ONE) && !context.percolates()
        ? boost * (1 + SIMILARITY.getK1())
        : boost;
  }

  static SimScorer scorer(
      ShardContext context, float boost, CollectionStatistics field, TermStatistics term) {
    return SIMILARITY.scorer(scale(context, boost), field, term);
  }
}
