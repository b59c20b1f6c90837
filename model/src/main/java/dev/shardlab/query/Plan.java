package dev.shardlab.query;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.segment.Snapshot;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/**
 * A query resolved against a shard. Value-equal, as it keys the query cache. Its doc sets include
 * deleted and nested documents, and are shared: never modify one that a plan has returned.
 */
public interface Plan {
  /** How often a filter of each kind must be used before the engines' query cache keeps it. */
  int USES_IF_COSTLY = 2;

  int USES_IF_COMPOUND = 4;
  int USES_BY_DEFAULT = 5;
  int NEVER_CACHED = Integer.MAX_VALUE;

  /** Callers use {@link QueryEvaluator#docs}, which asks the query cache first. */
  FixedBitSet docs(ShardContext context, int segment);

  /** The same, which a plan may have as a list. */
  default DocSet docSet(ShardContext context, int segment) {
    return DocSet.of(docs(context, segment));
  }

  /** The boost travels down to the leaves, as in Lucene, so that scores round alike. */
  default Scored scored(ShardContext context, int segment, float boost) {
    return Scored.constant(context.queries().evaluate(this, segment).bits(), boost);
  }

  /** This plan without any wrapper that changes only its scores. */
  default Plan unscored() {
    return this;
  }

  /** The plans inside this one whose terms a match may hold. */
  default List<Plan> positiveClauses() {
    return List.of();
  }

  /**
   * False where the matches are consecutive documents, which a real engine finds without visiting
   * each.
   */
  default boolean readsEachMatch(Snapshot snapshot) {
    return true;
  }

  default int usesBeforeCaching() {
    return USES_BY_DEFAULT;
  }

  /** The query cache takes no filter that has a script anywhere inside it. */
  default boolean runsScript() {
    return false;
  }
}
