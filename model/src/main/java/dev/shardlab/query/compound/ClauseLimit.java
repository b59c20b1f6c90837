package dev.shardlab.query.compound;

import dev.shardlab.engine.QueryTraits;
import dev.shardlab.query.ShardContext;

/** The engines' limit on the clauses of one boolean query. */
public final class ClauseLimit {
  private static final int DEFAULT_LIMIT = 1024;

  /** The limit that a heap of about 16 GB would give on 8 cores. */
  private static final int HEAP_SIZED_LIMIT = 1 << 16;

  private ClauseLimit() {}

  public static void check(ShardContext context, int clauses) {
    int limit =
        context.engine().has(QueryTraits.CLAUSE_LIMIT_FOLLOWS_HEAP)
            ? HEAP_SIZED_LIMIT
            : DEFAULT_LIMIT;
    if (clauses > limit) {
      throw context.queries().refusal("failed to create query: maxClauseCount is set to " + limit);
    }
  }
}
