package dev.shardlab.query.percolate;

import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.BoostedOrNamed;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.query.compound.ConstantScoreQuery;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.SingleTerm;
import dev.shardlab.query.plan.TermSet;
import dev.shardlab.query.plan.TextIndex;
import dev.shardlab.query.term.TermQuery;
import dev.shardlab.query.term.TermsQuery;
import dev.shardlab.query.text.MatchQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.QueryVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Finds terms of which every match of a query has at least one, so that most stored queries need
 * not be run.
 */
final class RequiredTerms {
  private RequiredTerms() {}

  /** Null if there are none that it can tell. {@code empty} searches no documents. */
  static @Nullable List<Term> of(Query query, ShardContext empty) {
    if (query instanceof BoostedOrNamed || query instanceof ConstantScoreQuery) {
      return of(query.children().get(0), empty);
    } else if (query instanceof BoolQuery bool) {
      return bool.must().isEmpty() && bool.filter().isEmpty()
          ? ofAny(bool.should(), empty)
          : Stream.concat(bool.must().stream(), bool.filter().stream())
              .map(clause -> of(clause, empty))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
    }
    // Any other plan may depend on the documents, or on the fields that they add to the mapping.
    boolean followsFromMapping =
        (query instanceof TermQuery || query instanceof TermsQuery || query instanceof MatchQuery)
            && query.reads().count() == 1
            && query.reads().noneMatch(FieldRead::isPattern);
    return followsFromMapping ? of(empty.queries().plan(query).unscored()) : null;
  }

  /** Whether any of these documents has a term. */
  static boolean occurs(Term term, ShardContext documents) {
    Field field = Objects.requireNonNull(documents.reader().field(term.field()));
    if (field.supports(Capability.FULL_TEXT)) {
      return TextIndex.inMemory(
              () -> TextIndex.searcher(documents, term.field()).getIndexReader().docFreq(term))
          > 0;
    }
    return !field.encoding().hasDictionary()
        || IntStream.range(0, documents.reader().segmentCount())
            .anyMatch(
                segment ->
                    documents
                            .reader()
                            .indexed(segment, field)
                            .column()
                            .dictionary()
                            .find(term.bytes())
                        >= 0);
  }

  private static @Nullable List<Term> ofAny(List<Query> clauses, ShardContext empty) {
    List<Term> all = new ArrayList<>();
    for (Query clause : clauses) {
      List<Term> own = of(clause, empty);
      if (own == null) {
        return null;
      }
      all.addAll(own);
    }
    return all.isEmpty() ? null : all;
  }

  private static @Nullable List<Term> of(Plan plan) {
    if (plan instanceof SingleTerm one) {
      return List.of(new Term(one.path(), one.term()));
    } else if (plan instanceof TermSet set) {
      return set.terms().stream().map(term -> new Term(set.path(), term)).toList();
    } else if (plan instanceof LuceneQueryPlan lucene && isOfTerms(lucene.query())) {
      Set<Term> terms = new TreeSet<>();
      lucene.query().visit(QueryVisitor.termCollector(terms));
      return terms.isEmpty() ? null : List.copyOf(terms);
    }
    return null;
  }

  private static boolean isOfTerms(org.apache.lucene.search.Query query) {
    return query instanceof org.apache.lucene.search.TermQuery
        || query instanceof PhraseQuery
        || (query instanceof BooleanQuery bool
            && bool.clauses().stream().allMatch(clause -> isOfTerms(clause.getQuery())));
  }
}
