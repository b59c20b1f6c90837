package dev.shardlab.query.plan;

import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A plan whose matches in one segment depend on the shard's other segments, or on its deletes. The
 * query cache keeps doc sets by segment, so it must take neither this nor a filter around it.
 */
public abstract class ShardWidePlan implements Plan {
  private @Nullable List<Scored> bySegment;

  /** The matches of every segment. It is called once, at first use. */
  protected abstract List<Scored> search();

  @Override
  public final FixedBitSet docs(ShardContext context, int segment) {
    return in(segment).docs();
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    Scored found = in(segment);
    return boost == 1 ? found : Scored.computed(found.docs(), doc -> boost * found.score(doc));
  }

  /** As with a script, this keeps the filters around it out of the cache too. */
  @Override
  public final boolean runsScript() {
    return true;
  }

  private Scored in(int segment) {
    if (bySegment == null) {
      bySegment = search();
    }
    return bySegment.get(segment);
  }
}
