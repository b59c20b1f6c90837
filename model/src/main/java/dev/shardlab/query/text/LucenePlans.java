package dev.shardlab.query.text;

import dev.shardlab.engine.EngineException;
import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.MinimumShouldMatch;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.plan.DisMaxPlan;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.term.FieldSearch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.TermQuery;
import org.jspecify.annotations.Nullable;

/** Turns what Lucene's builders and parsers make into plans. */
final class LucenePlans {
  static final int MAX_DEPTH = 100;

  private LucenePlans() {}

  /** Lucene returns null for a text without terms, which matches nothing. */
  static Plan plan(@Nullable Query query, ShardContext context) {
    return query == null ? MatchAllOrNone.NONE : convert(query, context, 0);
  }

  /** Applies {@code minimum_should_match}, which affects only a boolean query. */
  static @Nullable Query withMinimum(@Nullable Query query, @Nullable String rule) {
    if (rule == null || !(query instanceof BooleanQuery bool)) {
      return query;
    }
    BooleanQuery.Builder copy = new BooleanQuery.Builder();
    bool.forEach(copy::add);
    int optional =
        (int) bool.clauses().stream().filter(clause -> clause.getOccur() == Occur.SHOULD).count();
    return copy.setMinimumNumberShouldMatch(MinimumShouldMatch.of(rule, optional)).build();
  }

  static EngineException tooDeep() {
    return EngineException.illegalArgument(
        "the query's text nests more than " + MAX_DEPTH + " levels deep");
  }

  private static Plan convert(Query query, ShardContext context, int depth) {
    if (depth > MAX_DEPTH) {
      throw tooDeep();
    }
    Function<Query, Plan> inner = clause -> convert(clause, context, depth + 1);
    if (query instanceof PlanQuery embedded) {
      return embedded.plan();
    }
    if (query instanceof MatchAllDocsQuery || query instanceof MatchNoDocsQuery) {
      return MatchAllOrNone.of(query instanceof MatchAllDocsQuery);
    }
    if (query instanceof BoostQuery boosted) {
      return BoostPlan.of(inner.apply(boosted.getQuery()), boosted.getBoost());
    }
    if (query instanceof DisjunctionMaxQuery best) {
      return DisMaxPlan.of(
          best.getDisjuncts().stream().map(inner).toList(), best.getTieBreakerMultiplier());
    }
    if (query instanceof BooleanQuery bool && !isTermsOfOneField(bool)) {
      return bool(bool, inner);
    }
    return postings(query, context);
  }

  private static Plan bool(BooleanQuery bool, Function<Query, Plan> convert) {
    Function<Occur, List<Plan>> clauses =
        occur ->
            bool.clauses().stream()
                .filter(clause -> clause.getOccur() == occur)
                .map(clause -> convert.apply(clause.getQuery()))
                .toList();
    boolean onlyProhibits =
        !bool.clauses().isEmpty() && bool.clauses().stream().allMatch(BooleanClause::isProhibited);
    return BoolPlan.of(
        clauses.apply(Occur.MUST),
        onlyProhibits ? List.of(MatchAllOrNone.ALL) : clauses.apply(Occur.FILTER),
        clauses.apply(Occur.SHOULD),
        clauses.apply(Occur.MUST_NOT),
        bool.getMinimumNumberShouldMatch());
  }

  private static boolean isTermsOfOneField(BooleanQuery bool) {
    Set<String> fields = new HashSet<>();
    for (BooleanClause clause : bool) {
      if (clause.isProhibited() || !(clause.getQuery() instanceof TermQuery term)) {
        return false;
      }
      fields.add(term.getTerm().field());
    }
    return fields.size() == 1;
  }

  private static Plan postings(Query query, ShardContext context) {
    Set<Term> terms = new HashSet<>();
    query.visit(QueryVisitor.termCollector(terms));
    return terms.isEmpty()
        ? MatchAllOrNone.NONE
        : FieldSearch.on(
            terms.iterator().next().field(),
            context,
            search -> LuceneQueryPlan.scoring(search.field(), query));
  }
}
