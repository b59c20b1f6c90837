package dev.shardlab.query.positional;

import java.io.IOException;
import java.util.Map;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.queries.spans.SpanTermQuery;
import org.apache.lucene.queries.spans.SpanWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;

/**
 * A {@code span_multi} that finds no term on this shard, which then adds nothing to the statistics
 * of all shards.
 */
final class NoSpans extends SpanTermQuery {
  NoSpans(String field) {
    super(new Term(field, PositionalFields.NO_TERM));
  }

  @Override
  public SpanWeight createWeight(IndexSearcher searcher, ScoreMode mode, float boost)
      throws IOException {
    return new SpanTermWeight(TermStates.build(searcher, term, true), searcher, null, boost) {
      @Override
      public void extractTermStates(Map<Term, TermStates> states) {}
    };
  }
}
