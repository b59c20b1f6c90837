package dev.shardlab.query.text;

import dev.shardlab.analysis.AnalyzedText;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ExpandedPattern;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.TextIndex;
import dev.shardlab.query.term.FieldSearch;
import dev.shardlab.query.term.FuzzyOptions;
import dev.shardlab.query.term.RewriteOption;
import dev.shardlab.query.term.WildcardQuery;
import dev.shardlab.query.text.MatchOptions.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.QueryBuilder;
import org.jspecify.annotations.Nullable;

/** Matches a text against one field. Lucene analyses it, and the field's type finds each term. */
class FieldMatcher extends QueryBuilder {

  /** Lucene keeps some hundred bytes for each term, and a phrase has no limit on clauses. */
  private static final int MAX_TERMS = 1 << 16;

  private final Field field;
  private final MatchOptions options;
  private final Kind kind;
  private final ShardContext context;

  FieldMatcher(Field field, MatchOptions options, Kind kind, ShardContext context) {
    super(analyzer(field, options, kind, context));
    this.field = field;
    this.options = options;
    this.kind = kind;
    this.context = context;
    autoGenerateMultiTermSynonymsPhraseQuery = options.synonymPhrases() && hasPositions(field);
    enablePositionIncrements = options.positionIncrements();
    if (options.fuzzy() != null) {
      openPostings(field, context);
    }
  }

  /** Builds the postings now. That needs the analyzer, which is busy while it reads the query. */
  static void openPostings(Field field, ShardContext context) {
    if (field.supports(Capability.FULL_TEXT)) {
      TextIndex.searcher(context, field.path());
    }
  }

  static Analyzer analyzer(Field field, MatchOptions options, Kind kind, ShardContext context) {
    if (options.analyzer() != null) {
      return context.reader().mapping().analysis().analyzer(options.analyzer());
    }
    return kind == Kind.PHRASE || kind == Kind.PHRASE_THEN_PREFIX
        ? field.textSearch().quoteAnalyzer()
        : field.textSearch().searchAnalyzer();
  }

  /** Null if the text has no terms. */
  @Nullable Query match(String text) {
    if (text.length() > MAX_TERMS) {
      refuseTooManyTerms(text);
    }
    Query query =
        switch (kind) {
          case TERMS -> createBooleanQuery(field.path(), text, occur());
          case TERMS_THEN_PREFIX -> termsThenPrefix(new AnalyzedText(analyzer, text));
          case PHRASE -> phrase(text);
          case PHRASE_THEN_PREFIX -> phraseThenPrefix(new AnalyzedText(analyzer, text));
        };
    return LucenePlans.withMinimum(query, options.minimumShouldMatch());
  }

  private void refuseTooManyTerms(String text) {
    int[] terms = {0};
    TokenStreams.forEach(
        analyzer,
        text,
        term -> {
          if (++terms[0] > MAX_TERMS) {
            throw context
                .queries()
                .refusal("failed to create query: its text has more than " + MAX_TERMS + " terms");
          }
        });
  }

  @Override
  protected Query newTermQuery(Term term, float boost) {
    FuzzyOptions fuzzy = options.fuzzy();
    return search(
        search -> fuzzy == null ? search.term(term.text()) : search.fuzzy(term.text(), fuzzy));
  }

  private Query search(Function<FieldSearch, Plan> search) {
    return PlanQuery.of(options.attempt(() -> search.apply(new FieldSearch(field, context))));
  }

  private Occur occur() {
    return options.operator() == MatchOptions.Operator.AND ? Occur.MUST : Occur.SHOULD;
  }

  private @Nullable Query phrase(String text) {
    Query phrase = createPhraseQuery(field.path(), text, options.slop());
    if (phrase instanceof PhraseQuery words && options.slop() == 0 && options.analyzer() == null) {
      int[] positions = words.getPositions();
      boolean hasGaps = positions[positions.length - 1] >= positions.length;
      String shingles = hasGaps ? null : field.type().phraseField(positions.length);
      if (shingles != null) {
        return new FieldMatcher(
                Objects.requireNonNull(context.reader().field(shingles)), options, kind, context)
            .match(text);
      }
    }
    return checked(phrase);
  }

  private @Nullable Query termsThenPrefix(AnalyzedText text) {
    NavigableMap<Integer, List<Term>> positions = byPosition(text);
    BooleanQuery.Builder clauses = newBooleanQuery();
    Query last = null;
    for (Map.Entry<Integer, List<Term>> position : positions.entrySet()) {
      List<Term> terms = position.getValue();
      if (terms.size() > 1) {
        Stream<TermAndBoost> synonyms =
            terms.stream().map(term -> new TermAndBoost(term.bytes(), 1));
        last = newSynonymQuery(field.path(), synonyms.toArray(TermAndBoost[]::new));
      } else if (text.endsInToken() && position.getKey().equals(positions.lastKey())) {
        last = search(search -> prefix(search, terms.get(0).text()));
      } else {
        last = newTermQuery(terms.get(0), 1);
      }
      clauses.add(last, occur());
    }
    return positions.size() > 1 ? clauses.build() : last;
  }

  private NavigableMap<Integer, List<Term>> byPosition(AnalyzedText text) {
    NavigableMap<Integer, List<Term>> terms = new TreeMap<>();
    for (AnalyzedText.TokenSpan token : text.tokens()) {
      terms
          .computeIfAbsent(token.position(), key -> new ArrayList<>())
          .add(new Term(field.path(), token.term()));
    }
    return terms;
  }

  private Plan prefix(FieldSearch search, String text) {
    return field.supports(Capability.PATTERN_QUERIES)
        ? WildcardQuery.prefix(field.path(), text, RewriteOption.DEFAULT).plan(context)
        : search.term(text);
  }

  private @Nullable Query phraseThenPrefix(AnalyzedText text) {
    NavigableMap<Integer, List<Term>> positions = byPosition(text);
    if (positions.isEmpty()) {
      return null;
    }
    return search(
        search -> {
          if (!field.supports(Capability.FULL_TEXT)
              || (positions.size() > 1 && !hasPositions(field))) {
            throw noPositions();
          }
          Query asked =
              new PhrasePrefixQuery(
                  field.path(),
                  positions,
                  options.slop(),
                  options.maxExpansions(),
                  context.engine());
          Query phrase =
              TextIndex.inMemory(() -> asked.rewrite(TextIndex.searcher(context, field.path())));
          return new ExpandedPattern(
              field.path(),
              asked,
              phrase instanceof MultiPhraseQuery
                  ? LuceneQueryPlan.scoring(field, phrase)
                  : MatchAllOrNone.NONE);
        });
  }

  private @Nullable Query checked(@Nullable Query phrase) {
    boolean oneTerm =
        phrase == null
            || phrase instanceof PlanQuery
            || phrase instanceof org.apache.lucene.search.TermQuery;
    if (oneTerm || hasPositions(field)) {
      return phrase;
    }
    return search(
        search -> {
          throw noPositions();
        });
  }

  private EngineException noPositions() {
    return EngineException.illegalArgument(
        "field:[%s] was indexed without position data; cannot run a phrase query"
            .formatted(field.path()));
  }

  private static boolean hasPositions(Field field) {
    return field.isIndexed()
        && field.textSearch().indexOptions() == IndexOptions.DOCS_AND_FREQS_AND_POSITIONS;
  }
}
