package dev.shardlab.query.plan;

import org.apache.lucene.index.FieldInvertState;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;

/**
 * Scores a {@code match_only_text} as the engines do, which index neither its frequencies nor its
 * lengths.
 */
final class Bm25WithoutFrequencies extends Similarity {
  private final Similarity bm25 = new BM25Similarity();

  @Override
  public long computeNorm(FieldInvertState state) {
    return 1;
  }

  @Override
  public SimScorer scorer(float boost, CollectionStatistics all, TermStatistics... terms) {
    SimScorer scorer =
        bm25.scorer(
            boost,
            new CollectionStatistics(
                all.field(), all.maxDoc(), all.docCount(), all.sumDocFreq(), all.sumDocFreq()),
            terms);
    return new SimScorer() {
      @Override
      public float score(float frequency, long norm) {
        return scorer.score(1, 1);
      }
    };
  }
}
