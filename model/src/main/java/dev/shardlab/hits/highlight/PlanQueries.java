package dev.shardlab.hits.highlight;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.Plan;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.plan.ExpandedPattern;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.SingleTerm;
import dev.shardlab.query.plan.TermPattern;
import dev.shardlab.query.plan.TermRange;
import dev.shardlab.query.plan.TermSet;
import java.util.List;
import java.util.function.Predicate;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Turns a plan into the Lucene query that an engine hands to its highlighters. */
final class PlanQueries {
  /** What a highlighter makes of the parts that have no clauses. */
  interface Leaves {
    /** For a part that searches the terms of one field. */
    Query terms(Plan plan, String field, Query query);

    /** For any other, such as a range of numbers. */
    default Query other(Plan plan) {
      return new MatchAllDocsQuery();
    }

    /** Whether the highlighter does not look inside this part. */
    default boolean overlooks(Plan plan) {
      return false;
    }
  }

  private PlanQueries() {}

  static Query of(Plan plan, Leaves leaves) {
    if (leaves.overlooks(plan)) {
      return leaves.other(plan);
    } else if (plan instanceof BoolPlan bool && fitsLucene(bool)) {
      BooleanQuery.Builder clauses = new BooleanQuery.Builder();
      bool.must().forEach(clause -> clauses.add(of(clause, leaves), Occur.MUST));
      bool.mustNot().forEach(clause -> clauses.add(leaves.other(clause), Occur.MUST_NOT));
      bool.should().forEach(clause -> clauses.add(of(clause, leaves), Occur.SHOULD));
      bool.filter().forEach(clause -> clauses.add(of(clause, leaves), Occur.FILTER));
      if (bool.must().isEmpty() && bool.filter().isEmpty() && bool.minimumShould() == 0) {
        clauses.add(new MatchAllDocsQuery(), Occur.FILTER);
      }
      return clauses.setMinimumNumberShouldMatch(bool.minimumShould()).build();
    } else if (plan instanceof BoostPlan boosted) {
      return new BoostQuery(of(boosted.plan(), leaves), boosted.factor());
    } else if (plan instanceof ExpandedPattern expanded) {
      return leaves.terms(plan, expanded.path(), expanded.pattern());
    } else if (plan instanceof LuceneQueryPlan postings) {
      return leaves.terms(plan, postings.path(), postings.query());
    } else if (plan instanceof TermPattern pattern) {
      return leaves.terms(plan, pattern.path(), pattern.pattern());
    } else if (plan instanceof SingleTerm single && isText(single.term())) {
      return leaves.terms(
          plan, single.path(), new TermQuery(new Term(single.path(), single.term())));
    } else if (plan instanceof TermSet set && set.terms().stream().allMatch(PlanQueries::isText)) {
      return leaves.terms(plan, set.path(), new TermInSetQuery(set.path(), set.terms()));
    } else if (plan instanceof TermRange range
        && isText(range.from() == null ? range.to() : range.from())) {
      return leaves.terms(
          plan,
          range.path(),
          new TermRangeQuery(
              range.path(), range.from(), range.to(), range.includeFrom(), range.includeTo()));
    } else if (plan.positiveClauses().isEmpty()) {
      return leaves.other(plan);
    }
    return anyOf(plan.positiveClauses().stream().map(clause -> of(clause, leaves)).toList());
  }

  /** Whether Lucene would run it. An engine may allow more clauses than Lucene does by default. */
  static boolean fitsLucene(Plan plan) {
    return clauses(plan) < IndexSearcher.getMaxClauseCount();
  }

  /** The highlighters read terms as UTF-8, which those of an address are not. */
  private static boolean isText(@Nullable BytesRef term) {
    return term == null
        || term.equals(new BytesRef(new String(term.bytes, term.offset, term.length, UTF_8)));
  }

  private static int clauses(Plan plan) {
    if (plan instanceof LuceneQueryPlan postings
        && postings.query() instanceof BooleanQuery terms) {
      return terms.clauses().size();
    }
    return 1
        + (plan instanceof BoolPlan bool ? bool.mustNot().size() : 0)
        + plan.positiveClauses().stream().mapToInt(PlanQueries::clauses).sum();
  }

  private static Query anyOf(List<Query> clauses) {
    if (clauses.size() > IndexSearcher.getMaxClauseCount()) {
      int half = clauses.size() / 2;
      return anyOf(
          List.of(anyOf(clauses.subList(0, half)), anyOf(clauses.subList(half, clauses.size()))));
    }
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    clauses.forEach(clause -> any.add(clause, Occur.SHOULD));
    return any.build();
  }

  /** Whether the plan or any clause inside it passes the test. */
  static boolean any(Plan plan, Predicate<Plan> test) {
    return test.test(plan) || plan.positiveClauses().stream().anyMatch(clause -> any(clause, test));
  }
}
