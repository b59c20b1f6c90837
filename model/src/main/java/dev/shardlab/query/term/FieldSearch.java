package dev.shardlab.query.term;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.Match;
import dev.shardlab.field.TextSearch;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.plan.ConstantPlan;
import dev.shardlab.query.plan.ExpandedPattern;
import dev.shardlab.query.plan.Ids;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.SingleTerm;
import dev.shardlab.query.plan.TermPattern;
import dev.shardlab.query.plan.TermRange;
import dev.shardlab.query.plan.TermSet;
import dev.shardlab.query.plan.TermsPassing;
import dev.shardlab.query.plan.ValueRange;
import dev.shardlab.query.plan.ValueSet;
import dev.shardlab.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.automaton.Automaton;
import org.jspecify.annotations.Nullable;

/**
 * Asks a field's type what a term, a range or a pattern matches, and makes a plan of the answer.
 */
public record FieldSearch(Field field, ShardContext context) implements Match.Context {
  public FieldSearch {
    if (!isSearchable(field, context)) {
      throw EngineException.illegalArgument(
          "Cannot search on field [" + field.path() + "] since it is not indexed.");
    }
  }

  public static boolean isSearchable(Field field, ShardContext context) {
    return field.isIndexed()
        || (field.hasDocValues() && context.engine().has(QueryTraits.SEARCHES_DOC_VALUES));
  }

  /** An unmapped field matches nothing. */
  public static Plan on(String path, ShardContext context, Function<FieldSearch, Plan> search) {
    Field field = context.reader().field(path);
    if (field == null && !context.reader().settings().flag(Setting.ALLOW_UNMAPPED_FIELDS)) {
      throw context
          .queries()
          .refusal("No field mapping can be found for the field with name [" + path + "]");
    }
    return field == null ? MatchAllOrNone.NONE : search.apply(new FieldSearch(field, context));
  }

  /** The query, or {@code match_none} if the field is unmapped. */
  static Query unlessUnmapped(String path, Query query, ShardContext context) {
    return on(path, context, search -> MatchAllOrNone.ALL) == MatchAllOrNone.NONE
        ? new MatchNone()
        : query;
  }

  public Plan term(String value) {
    return BoostPlan.of(plan(field.type().termQuery(value, this)), field.boost());
  }

  public Plan terms(List<String> values) {
    return boostedIfOneTerm(field.type().termsQuery(values, this));
  }

  public Plan range(Bounds bounds) {
    return boostedIfOneTerm(field.type().rangeQuery(bounds, this));
  }

  /**
   * The terms that the automaton of a query's pattern accepts. {@code kind} names the query, for
   * errors.
   */
  Plan pattern(
      String kind,
      Query asked,
      String normalized,
      Supplier<Automaton> automaton,
      RewriteOption rewrite) {
    requireString(kind);
    TermPattern.Compiled query =
        CompiledPatterns.get(
            new CompiledPatterns.Key(asked, normalized, path()),
            () ->
                new TermPattern.Compiled(
                    path(),
                    automaton.get(),
                    rewrite.method(MultiTermQuery.CONSTANT_SCORE_BLENDED_REWRITE)));
    if (rewrite.usesSimilarity() || rewrite.keepsTopTerms()) {
      return expanded(query, rewrite.usesSimilarity());
    }
    return field.supports(Capability.FULL_TEXT)
        ? new LuceneQueryPlan(path(), query, false)
        : new TermPattern(path(), query);
  }

  /** The terms that begin with a prefix, or null unless the field has whole strings or prefixes. */
  @Nullable Plan keywordsFrom(String prefix) {
    String prefixField = field.type().prefixField(prefix);
    if (prefixField != null) {
      return new ConstantPlan(on(prefixField, context, search -> search.term(prefix)));
    }
    if (!field.supports(Capability.PATTERN_QUERIES) || field.supports(Capability.FULL_TEXT)) {
      return null;
    }
    BytesRefBuilder past = new BytesRefBuilder();
    past.copyChars(prefix);
    past.append((byte) 0xFF); // Above every byte of UTF-8.
    return new TermRange(path(), new BytesRef(prefix), true, past.toBytesRef(), false);
  }

  public Plan fuzzy(String value, FuzzyOptions fuzzy) {
    requireString("fuzzy");
    RewriteOption rewrite = fuzzy.rewrite();
    return expanded(
        fuzzy.query(new Term(path(), field.type().normalize(value)), context.engine()),
        rewrite.usesSimilarity() || rewrite.equals(RewriteOption.DEFAULT));
  }

  @Override
  public boolean exact() {
    return context.exact();
  }

  @Override
  public long nowMillis() {
    return context.nowMillis();
  }

  @Override
  public boolean namesIndex(String pattern) {
    return context.reader().snapshot().index().matches(pattern);
  }

  @Override
  public EngineException refusal(String reason) {
    return context.queries().refusal(reason);
  }

  /** A field's {@code boost} applies to what the engines run as a term query. */
  private Plan boostedIfOneTerm(Match match) {
    return BoostPlan.of(plan(match), match instanceof Match.OneTerm ? field.boost() : 1);
  }

  private Plan plan(Match match) {
    if (match instanceof Match.LongsBetween longs) {
      return new ValueRange(path(), longs.from(), longs.to());
    } else if (match instanceof Match.OneTerm one) {
      Plan term = new SingleTerm(path(), one.term());
      return one.scored() && !field.isRuntime() ? term : new ConstantPlan(term);
    } else if (match instanceof Match.AnyTerm any) {
      return new TermSet(path(), any.terms());
    } else if (match instanceof Match.TermsBetween ends) {
      return new TermRange(path(), ends.from(), ends.includeFrom(), ends.to(), ends.includeTo());
    } else if (match instanceof Match.TermsWhere where) {
      return new TermsPassing(path(), where.test());
    } else if (match instanceof Match.AnyId any) {
      return new Ids(any.ids());
    } else if (match instanceof Match.InLucene lucene) {
      return inLucene(lucene.query(), lucene.scored());
    } else if (match instanceof Match.AnyOf any) {
      return anyOf(any.matches());
    }
    return MatchAllOrNone.of(((Match.AllOrNone) match).all());
  }

  /** Single longs are looked for together, in one pass over the column. */
  private Plan anyOf(List<Match> matches) {
    List<Long> longs = new ArrayList<>();
    List<Plan> plans = new ArrayList<>();
    for (Match match : matches) {
      if (match instanceof Match.LongsBetween range && range.from() == range.to()) {
        longs.add(range.from());
      } else {
        plans.add(plan(match));
      }
    }
    if (!longs.isEmpty()) {
      plans.add(new ValueSet(path(), longs.stream().sorted().distinct().toList()));
    }
    return new ConstantPlan(BoolPlan.anyOf(plans));
  }

  private Plan expanded(MultiTermQuery pattern, boolean scored) {
    var terms = LuceneQueryPlan.expand(pattern, context);
    boolean usesBm25 =
        scored
            && field.textSearch().scoring() == TextSearch.Scoring.CONSTANT
            && context.engine().has(QueryTraits.SCORES_FUZZY_MATCH_ONLY_TEXT);
    return new ExpandedPattern(
        path(),
        pattern,
        usesBm25 ? new LuceneQueryPlan(path(), terms, true) : inLucene(terms, scored));
  }

  private Plan inLucene(org.apache.lucene.search.Query query, boolean scored) {
    if (field.isRuntime() && !field.supports(Capability.FULL_TEXT)) {
      return new ConstantPlan(new LuceneQueryPlan(path(), query, false));
    }
    return scored
        ? LuceneQueryPlan.scoring(field, query)
        : new LuceneQueryPlan(path(), query, false);
  }

  private void requireString(String kind) {
    if (!field.supports(Capability.PATTERN_QUERIES)) {
      throw context
          .queries()
          .refusal(
              "Can only use %s queries on keyword and text fields - not on [%s] which is of type [%s]"
                  .formatted(kind, path(), field.typeName()));
    }
  }

  private String path() {
    return field.path();
  }
}
