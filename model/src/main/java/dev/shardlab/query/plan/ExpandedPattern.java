package dev.shardlab.query.plan;

import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.util.List;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.FixedBitSet;

/** The terms that a pattern found on the shard. It keeps the pattern, which highlighting uses. */
public record ExpandedPattern(String path, Query pattern, Plan terms) implements Plan {
  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    return context.queries().docs(terms, segment);
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    return terms.scored(context, segment, boost);
  }

  @Override
  public List<Plan> positiveClauses() {
    return List.of(terms);
  }

  @Override
  public Plan unscored() {
    return terms.unscored();
  }
}
