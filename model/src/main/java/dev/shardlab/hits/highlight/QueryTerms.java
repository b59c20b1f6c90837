package dev.shardlab.hits.highlight;

import dev.shardlab.analysis.AnalyzedText.TokenSpan;
import dev.shardlab.query.Plan;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.SingleTerm;
import dev.shardlab.query.plan.TermPattern;
import dev.shardlab.query.plan.TermRange;
import dev.shardlab.query.plan.TermSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.ByteRunAutomaton;

/** The terms, patterns and phrases that a plan looks for in some fields. */
final class QueryTerms extends QueryVisitor {
  /** In scoring passages, every match of a pattern counts as this one term. */
  private static final BytesRef ANY_PATTERN = new BytesRef();

  private final Predicate<String> fields;
  private final Set<BytesRef> terms = new HashSet<>();
  private final List<ByteRunAutomaton> patterns = new ArrayList<>();
  private final List<Phrase> phrases = new ArrayList<>();

  QueryTerms(Plan plan, Predicate<String> fields) {
    this.fields = fields;
    add(plan);
  }

  /** The tokens to highlight, in order. Those that overlap become one. */
  List<TokenSpan> find(List<TokenSpan> text, boolean joinPhrases) {
    List<TokenSpan> found = new ArrayList<>();
    for (TokenSpan token : text) {
      if (terms.contains(token.term())) {
        found.add(token);
      } else if (fitsPattern(token.term())) {
        found.add(new TokenSpan(ANY_PATTERN, token.position(), token.start(), token.end()));
      }
    }
    for (Phrase phrase : phrases) {
      for (List<TokenSpan> matches : phrase.find(text)) {
        found.addAll(
            joinPhrases
                ? List.of(matches.get(0).through(matches.get(matches.size() - 1)))
                : matches);
      }
    }
    found.sort(Comparator.comparingInt(TokenSpan::start));
    List<TokenSpan> apart = new ArrayList<>();
    for (TokenSpan token : found) {
      boolean overlaps = !apart.isEmpty() && token.start() < apart.get(apart.size() - 1).end();
      apart.add(overlaps ? apart.remove(apart.size() - 1).through(token) : token);
    }
    return apart;
  }

  @Override
  public boolean acceptField(String field) {
    return fields.test(field);
  }

  @Override
  public void consumeTerms(Query query, Term... found) {
    if (!(query instanceof PhraseQuery || query instanceof MultiPhraseQuery)) {
      terms.addAll(bytes(found));
    }
  }

  @Override
  public void consumeTermsMatching(Query query, String field, Supplier<ByteRunAutomaton> pattern) {
    patterns.add(pattern.get());
  }

  @Override
  public QueryVisitor getSubVisitor(Occur occur, Query parent) {
    if (parent instanceof PhraseQuery phrase) {
      addPhrase(
          Arrays.stream(phrase.getTerms()).map(QueryTerms::bytes),
          phrase.getPositions(),
          phrase.getSlop());
    } else if (parent instanceof MultiPhraseQuery phrase && occur == Occur.MUST) {
      addPhrase(
          Arrays.stream(phrase.getTermArrays()).map(QueryTerms::bytes),
          phrase.getPositions(),
          phrase.getSlop());
    }
    return super.getSubVisitor(occur, parent);
  }

  private void add(Plan plan) {
    plan.positiveClauses().forEach(this::add);
    if (plan instanceof LuceneQueryPlan postings) {
      postings.query().visit(this);
    } else if (plan instanceof TermPattern pattern) {
      pattern.pattern().visit(this);
    } else if (plan instanceof TermRange range) {
      new TermRangeQuery(
              range.path(), range.from(), range.to(), range.includeFrom(), range.includeTo())
          .visit(this);
    } else if (plan instanceof SingleTerm single && acceptField(single.path())) {
      terms.add(single.term());
    } else if (plan instanceof TermSet set && acceptField(set.path())) {
      terms.addAll(set.terms());
    }
  }

  private void addPhrase(Stream<Set<BytesRef>> places, int[] offsets, int slop) {
    phrases.add(new Phrase(places.toList(), Arrays.stream(offsets).boxed().toList(), slop));
  }

  private boolean fitsPattern(BytesRef term) {
    return patterns.stream().anyMatch(pattern -> pattern.run(term.bytes, term.offset, term.length));
  }

  private static Set<BytesRef> bytes(Term... terms) {
    return Arrays.stream(terms).map(Term::bytes).collect(Collectors.toSet());
  }
}
