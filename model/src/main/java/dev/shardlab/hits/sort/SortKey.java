package dev.shardlab.hits.sort;

import dev.shardlab.query.ShardContext;

/** One entry of {@code sort}. */
public sealed interface SortKey permits ScoreSort, DocSort, FieldSort, DistanceSort, ScriptSort {
  boolean descending();

  Keys bind(ShardContext context);
}
