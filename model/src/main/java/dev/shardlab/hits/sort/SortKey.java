package dev.shardlab.hits.sort;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.stream.Stream;

/** One entry of {@code sort}. */
public sealed interface SortKey permits ScoreSort, DocSort, FieldSort, DistanceSort, ScriptSort {
  boolean descending();

  KeyReader bind(ShardContext context);

  Stream<FieldRead> reads();
}
