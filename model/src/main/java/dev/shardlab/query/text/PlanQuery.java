package dev.shardlab.query.text;

import dev.shardlab.query.Plan;
import dev.shardlab.query.plan.LuceneQueryPlan;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.jspecify.annotations.Nullable;

/** A plan wrapped as a Lucene query, so that Lucene's parsers can combine it with others. */
final class PlanQuery extends Query {
  private final Plan plan;

  private PlanQuery(Plan plan) {
    this.plan = plan;
  }

  /** A BM25 term query stays unwrapped, so that several can be scored in one pass. */
  static Query of(Plan plan) {
    return plan instanceof LuceneQueryPlan postings
            && postings.bm25()
            && postings.query() instanceof org.apache.lucene.search.TermQuery
        ? postings.query()
        : new PlanQuery(plan);
  }

  Plan plan() {
    return plan;
  }

  @Override
  public String toString(String field) {
    return plan.toString();
  }

  @Override
  public void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PlanQuery embedded && plan.equals(embedded.plan);
  }

  @Override
  public int hashCode() {
    return plan.hashCode();
  }
}
