package dev.shardlab.query.text;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.HitsTraits;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.queries.spans.SpanMultiTermQueryWrapper;
import org.apache.lucene.queries.spans.SpanNearQuery;
import org.apache.lucene.queries.spans.SpanOrQuery;
import org.apache.lucene.queries.spans.SpanQuery;
import org.apache.lucene.queries.spans.SpanTermQuery;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * A phrase whose last word is a prefix. A search completes it from a shard, and a highlighter from
 * a text.
 */
public final class PhrasePrefixQuery extends Query {
  private final String field;
  private final NavigableMap<Integer, List<Term>> positions;
  private final int slop;
  private final int maxExpansions;
  private final boolean keepsFirstWords;

  /**
   * @param positions the terms at each. Those at the last are the prefixes.
   */
  PhrasePrefixQuery(
      String field,
      NavigableMap<Integer, List<Term>> positions,
      int slop,
      int maxExpansions,
      Engine engine) {
    this.keepsFirstWords = engine.has(HitsTraits.HIGHLIGHTS_INCOMPLETE_PHRASES);
    this.field = field;
    this.positions = positions;
    this.slop = slop;
    this.maxExpansions = maxExpansions;
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    MultiPhraseQuery.Builder phrase = new MultiPhraseQuery.Builder().setSlop(slop);
    firstWords().forEach((position, terms) -> phrase.add(terms.toArray(Term[]::new), position));
    Term[] completions = completions(searcher);
    if (completions.length > 0) {
      return phrase.add(completions, positions.lastKey()).build();
    }
    return positions.size() == 1 || !keepsFirstWords
        ? new MatchNoDocsQuery()
        : new BooleanQuery.Builder()
            .add(phrase.build(), Occur.MUST)
            .add(new MatchNoDocsQuery(), Occur.MUST)
            .build();
  }

  /** With every completion. The gaps of removed words count as slop. */
  public SpanQuery asSpans() {
    SpanQuery[] words =
        Stream.concat(
                firstWords().values().stream().map(terms -> anyOf(terms, SpanTermQuery::new)),
                Stream.of(
                    anyOf(
                        prefixes(),
                        prefix -> new SpanMultiTermQueryWrapper<>(new PrefixQuery(prefix)))))
            .toArray(SpanQuery[]::new);
    int gaps = positions.lastKey() - positions.firstKey() + 1 - words.length;
    return words.length == 1 ? words[0] : new SpanNearQuery(words, slop + gaps, slop == 0);
  }

  /** The same, and also each word with a prefix, wherever it stands. */
  public Query asSpansOrPrefixes() {
    BooleanQuery.Builder any = new BooleanQuery.Builder().add(asSpans(), Occur.SHOULD);
    prefixes().forEach(prefix -> any.add(new PrefixQuery(prefix), Occur.SHOULD));
    return any.build();
  }

  @Override
  public void visit(QueryVisitor visitor) {
    if (visitor.acceptField(field)) {
      QueryVisitor all = visitor.getSubVisitor(Occur.MUST, this);
      firstWords().values().forEach(terms -> all.consumeTerms(this, terms.toArray(Term[]::new)));
      prefixes().forEach(prefix -> new PrefixQuery(prefix).visit(all));
    }
  }

  @Override
  public String toString(String defaultField) {
    return positions.values() + "*";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PhrasePrefixQuery same
        && positions.equals(same.positions)
        && slop == same.slop
        && maxExpansions == same.maxExpansions
        && keepsFirstWords == same.keepsFirstWords;
  }

  @Override
  public int hashCode() {
    return positions.hashCode();
  }

  private Map<Integer, List<Term>> firstWords() {
    return positions.headMap(positions.lastKey());
  }

  private List<Term> prefixes() {
    return positions.lastEntry().getValue();
  }

  /** The first terms with these prefixes, segment by segment, as the engines take them. */
  private Term[] completions(IndexSearcher searcher) throws IOException {
    Set<Term> found = new TreeSet<>();
    for (Term prefix : prefixes()) {
      for (LeafReaderContext leaf : searcher.getLeafContexts()) {
        TermsEnum terms = Terms.getTerms(leaf.reader(), field).iterator();
        BytesRef term =
            terms.seekCeil(prefix.bytes()) == TermsEnum.SeekStatus.END ? null : terms.term();
        while (term != null
            && StringHelper.startsWith(term, prefix.bytes())
            && found.size() < maxExpansions) {
          found.add(new Term(field, term));
          term = terms.next();
        }
      }
    }
    return found.toArray(Term[]::new);
  }

  private static SpanQuery anyOf(List<Term> terms, Function<Term, SpanQuery> spans) {
    return terms.size() == 1
        ? spans.apply(terms.get(0))
        : new SpanOrQuery(terms.stream().map(spans).toArray(SpanQuery[]::new));
  }
}
