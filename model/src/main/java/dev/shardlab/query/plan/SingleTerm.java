package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import dev.shardlab.column.Dictionary;
import dev.shardlab.field.Match;
import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.util.Objects;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One value of a keyword or boolean field. Without norms or frequencies, all its matches score
 * alike.
 */
public record SingleTerm(String path, BytesRef term) implements LookupPlan {

  private record Statistics(long withTerm, long withField, long values) {}

  @Override
  public DocSet docSet(FieldData data) {
    Dictionary terms = data.column().dictionary();
    int flag = term.equals(Match.OneTerm.TRUE) ? 1 : 0;
    int value = terms.size() == 0 ? flag : terms.find(term);
    return data.between(value, value);
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    SimScorer scorer = scorer(context, boost);
    return Scored.constant(docs(context, segment), scorer == null ? 0 : scorer.score(1, 1));
  }

  /** The score of any document that matches. */
  public Explanation explain(ShardContext context, float boost) {
    return Objects.requireNonNull(scorer(context, boost))
        .explain(Explanation.match(1f, "freq, occurrences of term within document"), 1);
  }

  /** Null if no document of the shard has the term. */
  private @Nullable SimScorer scorer(ShardContext context, float boost) {
    Statistics shard = context.queries().shared(this, Statistics.class, () -> statistics(context));
    long withField = shard.withField();
    if (withField == 0) {
      return null;
    }
    CollectionStatistics field =
        context
            .statistics()
            .ofField(
                new CollectionStatistics(
                    path, withField, withField, shard.values(), shard.values()));
    if (shard.withTerm() == 0) {
      return null;
    }
    return Bm25.scorer(
        context,
        boost,
        field,
        context
            .statistics()
            .ofTerm(path, new TermStatistics(term, shard.withTerm(), shard.withTerm())));
  }

  @Override
  public int usesBeforeCaching() {
    return NEVER_CACHED;
  }

  /** Deleted documents count until they are merged away, as in Lucene. */
  private Statistics statistics(ShardContext context) {
    long withTerm = 0;
    long withField = 0;
    long values = 0;
    for (int segment = 0; segment < context.reader().segmentCount(); segment++) {
      FieldData data = fieldData(context, segment);
      Column column = data.column();
      withTerm += docSet(data).count();
      withField += column.isMultiValued() ? data.present().count() : column.valueCount();
      values += distinctValues(data);
    }
    return new Statistics(withTerm, withField, values);
  }

  /** A document that repeats a boolean has that term once. Keywords are stored without repeats. */
  private static long distinctValues(FieldData data) {
    return data.column().dictionary().size() > 0
        ? data.column().valueCount()
        : (long) data.between(0, 0).count() + data.between(1, 1).count();
  }
}
