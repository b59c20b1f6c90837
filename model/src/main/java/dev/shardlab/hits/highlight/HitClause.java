package dev.shardlab.hits.highlight;

import java.util.function.BooleanSupplier;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.jspecify.annotations.Nullable;

/** Stands in a Lucene query for a clause on another field: it matches if the current hit does. */
final class HitClause extends Query {
  private final BooleanSupplier matches;

  HitClause(BooleanSupplier matches) {
    this.matches = matches;
  }

  @Override
  public Query rewrite(IndexSearcher searcher) {
    return matches.getAsBoolean() ? new MatchAllDocsQuery() : new MatchNoDocsQuery();
  }

  @Override
  public void visit(QueryVisitor visitor) {}

  @Override
  public String toString(String field) {
    return "HitClause";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
