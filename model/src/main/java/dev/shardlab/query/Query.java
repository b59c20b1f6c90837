package dev.shardlab.query;

import dev.shardlab.mapping.FieldRead;
import java.util.List;
import java.util.stream.Stream;

/** A query as it was asked. Immutable and value-equal, so it is part of a cache key. */
public interface Query {
  /** Resolves fields, values and {@code now}. Callers use {@link QueryEvaluator#plan}. */
  Plan plan(ShardContext context);

  /** Every field that it or a query inside it reads. */
  Stream<FieldRead> reads();

  /** The same query for this shard, without the ranges that cover all or none of its documents. */
  default Query rewrite(ShardContext context) {
    return this;
  }

  /** Whether the engine rewrites it on this shard, which it also does where nothing is gained. */
  default boolean isRewritten(ShardContext context) {
    return !rewrite(context).equals(this)
        || children().stream().anyMatch(child -> child.isRewritten(context));
  }

  /** The queries inside this one whose matches lead to a hit. */
  default List<Query> children() {
    return List.of();
  }
}
