package dev.shardlab.query.text;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One word of a {@code combined_fields} query, scored as Lucene 8 does: a field without the word in
 * a segment has no length there.
 */
final class PartialLengths extends Query {
  private final Query combined;
  private final List<BytesRef> words;

  PartialLengths(Query combined, List<BytesRef> words) {
    this.combined = combined;
    this.words = words;
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    Query rewritten = combined.rewrite(searcher);
    return rewritten.equals(combined) ? this : rewritten;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode mode, float boost)
      throws IOException {
    Weight plain = combined.createWeight(searcher, mode, boost);
    LeafReader[] masked =
        searcher.getLeafContexts().stream()
            .map(leaf -> new Masked(leaf.reader(), words))
            .toArray(LeafReader[]::new);
    List<LeafReaderContext> leaves = new MultiReader(masked, false).leaves();
    return new FilterWeight(this, plain) {
      @Override
      public @Nullable Scorer scorer(LeafReaderContext leaf) throws IOException {
        return plain.scorer(leaves.get(leaf.ord));
      }
    };
  }

  @Override
  public void visit(QueryVisitor visitor) {
    combined.visit(visitor);
  }

  @Override
  public String toString(String field) {
    return combined.toString(field);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PartialLengths that && combined.equals(that.combined);
  }

  @Override
  public int hashCode() {
    return combined.hashCode();
  }

  private static final class Masked extends FilterLeafReader {
    private final List<BytesRef> words;

    Masked(LeafReader in, List<BytesRef> words) {
      super(in);
      this.words = words;
    }

    @Override
    public @Nullable NumericDocValues getNormValues(String field) throws IOException {
      for (BytesRef word : words) {
        if (in.docFreq(new Term(field, word)) > 0) {
          return in.getNormValues(field);
        }
      }
      return null;
    }

    @Override
    public @Nullable CacheHelper getCoreCacheHelper() {
      return null;
    }

    @Override
    public @Nullable CacheHelper getReaderCacheHelper() {
      return null;
    }
  }
}
