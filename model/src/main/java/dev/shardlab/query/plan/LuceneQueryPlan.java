package dev.shardlab.query.plan;

import dev.shardlab.engine.EngineException;
import dev.shardlab.field.TextSearch;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A Lucene query over a field's {@link TextIndex}.
 *
 * @param bm25 whether its scores come from BM25, which the engines scale
 * @param otherPaths any further fields that it reads
 */
public record LuceneQueryPlan(String path, Query query, boolean bm25, List<String> otherPaths)
    implements Plan {
  /** Keyed by identity, since Lucene's equality overlooks statistics that have been blended. */
  private record PreparedQueries(Map<Query, Map<Scoring, PreparedQuery>> byQuery) {}

  private record Scoring(ScoreMode mode, float boost) {}

  /** The query, prepared for all of a shard's segments. */
  private interface PreparedQuery {
    Scored in(int segment) throws IOException;
  }

  public LuceneQueryPlan(String path, Query query, boolean bm25) {
    this(path, query, bm25, List.of());
  }

  /** A query over one field or several. The first one's similarity scores it. */
  public static LuceneQueryPlan over(Collection<Field> fields, Query query, boolean scored) {
    List<String> paths = fields.stream().map(Field::path).distinct().toList();
    boolean bm25 =
        scored && fields.iterator().next().textSearch().scoring() == TextSearch.Scoring.BM25;
    return new LuceneQueryPlan(paths.get(0), query, bm25, paths.subList(1, paths.size()));
  }

  /** A query whose scores come from the field's similarity. */
  public static Plan scoring(Field field, Query query) {
    TextSearch.Scoring scoring = field.textSearch().scoring();
    Plan plan = new LuceneQueryPlan(field.path(), query, scoring == TextSearch.Scoring.BM25);
    return scoring == TextSearch.Scoring.CONSTANT ? new ConstantPlan(plan) : plan;
  }

  /**
   * Replaces a pattern by the terms that it finds. Where those are the shard's best few, the query
   * cache must key the matches by those terms, which can change.
   */
  public static Query expand(MultiTermQuery pattern, ShardContext context) {
    try {
      return TextIndex.inMemory(
          () -> TextIndex.searcher(context, pattern.getField()).rewrite(pattern));
    } catch (FuzzyTermsEnum.FuzzyTermsException e) {
      throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    return search(context, segment, new Scoring(ScoreMode.COMPLETE_NO_SCORES, 1)).docs();
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    return search(
        context,
        segment,
        new Scoring(ScoreMode.COMPLETE, bm25 ? Bm25.scale(context, boost) : boost));
  }

  /** Lucene's account of a document's score, with the similarity named as the engines name it. */
  public Explanation explain(ShardContext context, int segment, int doc, float boost) {
    IndexSearcher searcher = TextIndex.searcher(context, path, otherPaths);
    float scaled = bm25 ? Bm25.scale(context, boost) : boost;
    return renamed(
        TextIndex.inMemory(
            () ->
                searcher
                    .createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, scaled)
                    .explain(searcher.getLeafContexts().get(segment), doc)));
  }

  private static Explanation renamed(Explanation explanation) {
    String description =
        explanation
            .getDescription()
            .replaceFirst("\\[(BM25|Boolean)Similarity]", "[PerFieldSimilarity]");
    List<Explanation> details =
        Stream.of(explanation.getDetails()).map(LuceneQueryPlan::renamed).toList();
    return explanation.isMatch()
        ? Explanation.match(explanation.getValue(), description, details)
        : Explanation.noMatch(description, details);
  }

  @Override
  public int usesBeforeCaching() {
    if (query instanceof TermQuery) {
      return NEVER_CACHED;
    }
    if (query instanceof MultiTermQuery) {
      return USES_IF_COSTLY;
    }
    return query instanceof BooleanQuery ? USES_IF_COMPOUND : USES_BY_DEFAULT;
  }

  private Scored search(ShardContext context, int segment, Scoring use) {
    context.budget().check();
    Map<Scoring, PreparedQuery> searches =
        context
            .queries()
            .shared(
                PreparedQueries.class,
                PreparedQueries.class,
                () -> new PreparedQueries(new IdentityHashMap<>()))
            .byQuery()
            .computeIfAbsent(query, key -> new HashMap<>());
    PreparedQuery search =
        searches.computeIfAbsent(use, key -> TextIndex.inMemory(() -> prepare(context, use)));
    return TextIndex.inMemory(() -> search.in(segment));
  }

  private PreparedQuery prepare(ShardContext context, Scoring use) throws IOException {
    IndexSearcher searcher = TextIndex.searcher(context, path, otherPaths);
    try {
      Query rewritten = searcher.rewrite(query);
      TermScores terms =
          use.mode().needsScores()
                  && otherPaths.isEmpty()
                  && context.shortcuts().allows(Shortcut.UNPACKED_POSTINGS, true)
              ? TermScores.of(rewritten, searcher, use.boost())
              : null;
      if (terms != null) {
        context.shortcuts().taken(Shortcut.UNPACKED_POSTINGS);
        return segment -> terms.in(context.reader().segment(segment), segment, context.budget());
      }
      Weight weight = searcher.createWeight(rewritten, use.mode(), use.boost());
      return segment ->
          collect(
              weight.scorer(searcher.getLeafContexts().get(segment)),
              use,
              context.reader().segment(segment).docCount());
    } catch (IndexSearcher.TooManyClauses e) {
      throw context.queries().refusal("failed to create query: " + e.getMessage());
    }
  }

  private static Scored collect(@Nullable Scorer scorer, Scoring use, int docCount)
      throws IOException {
    DocIdSetIterator matches = scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
    if (scorer == null || !use.mode().needsScores()) {
      FixedBitSet docs = new FixedBitSet(docCount);
      docs.or(matches);
      return Scored.constant(docs, 0);
    }
    Scored scored = Scored.empty(docCount, 0);
    for (int doc = matches.nextDoc(); doc < docCount; doc = matches.nextDoc()) {
      scored.add(doc, scorer.score());
    }
    return scored;
  }
}
