package dev.shardlab.query.plan;

import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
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
 * A Lucene query over one field's {@link TextIndex}.
 *
 * @param bm25 whether its scores come from BM25, which the engines scale
 */
public record Postings(String path, Query query, boolean bm25) implements Plan {
  /** Keyed by identity, since Lucene's equality overlooks statistics that have been blended. */
  private record Weights(Map<Query, Map<Use, Weight>> byQuery) {}

  private record Use(ScoreMode mode, float boost) {}

  /** A query whose scores come from the field's similarity. */
  public static Plan scoring(Field field, Query query) {
    Plan plan = new Postings(field.path(), query, !field.hasBooleanSimilarity());
    return field.type() instanceof FieldType.Text text && text.matchOnly()
        ? new ConstantPlan(plan)
        : plan;
  }

  /**
   * Replaces a pattern by the terms that it finds. Where those are the shard's best few, a doc set
   * must be cached under the terms, as they can change.
   */
  public static Query expand(MultiTermQuery pattern, ShardContext context) {
    try {
      return TextIndex.searcher(context, pattern.getField()).rewrite(pattern);
    } catch (FuzzyTermsEnum.FuzzyTermsException e) {
      throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    FixedBitSet docs = Uniform.NONE.docs(context, segment);
    try {
      Scorer scorer = scorer(context, segment, ScoreMode.COMPLETE_NO_SCORES, 1);
      if (scorer != null) {
        docs.or(scorer.iterator());
      }
      return docs;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    FixedBitSet docs = Uniform.NONE.docs(context, segment);
    try {
      float scaled = bm25 ? Bm25.scale(context.engine(), boost) : boost;
      Scorer scorer = scorer(context, segment, ScoreMode.COMPLETE, scaled);
      if (scorer == null) {
        return Scored.constant(docs, 0);
      }
      float[] scores = new float[docs.length()];
      DocIdSetIterator matches = scorer.iterator();
      for (int doc = matches.nextDoc(); doc < docs.length(); doc = matches.nextDoc()) {
        docs.set(doc);
        scores[doc] = scorer.score();
      }
      return Scored.of(docs, scores);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

  private @Nullable Scorer scorer(ShardContext context, int segment, ScoreMode mode, float boost)
      throws IOException {
    context.checkDeadline();
    IndexSearcher searcher = TextIndex.searcher(context, path);
    Weights weights =
        context.shared(Weights.class, Weights.class, () -> new Weights(new IdentityHashMap<>()));
    Weight weight =
        weights
            .byQuery()
            .computeIfAbsent(query, key -> new HashMap<>())
            .computeIfAbsent(new Use(mode, boost), use -> weight(context, use));
    return weight.scorer(searcher.getLeafContexts().get(segment));
  }

  private Weight weight(ShardContext context, Use use) {
    IndexSearcher searcher = TextIndex.searcher(context, path);
    try {
      return searcher.createWeight(searcher.rewrite(query), use.mode(), use.boost());
    } catch (IndexSearcher.TooManyClauses e) {
      throw context.refusal("failed to create query: " + e.getMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
