package dev.shardlab.aggregation;

import dev.shardlab.aggregation.result.Result;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;

/**
 * What was asked, as a record that knows no mapping. It is also the message to the shards and part
 * of the request cache's key.
 *
 * @param <P> the partial answer: an immutable record, since caches keep it and it may be reduced
 *     many times
 */
public non-sealed interface Aggregation<P> extends AggregationStep {
  /** Stands for a number of buckets that is not known in advance. */
  int UNBOUNDED = Integer.MAX_VALUE;

  /** A collector for bucket numbers below {@code buckets}, which is 1 at the top of a request. */
  Collector<P> collector(ShardContext shard, int buckets);

  /**
   * Takes one or more partials at once, in shard order: a terms bound needs them all, and only the
   * final phase cuts to {@code size}. A lone partial is reduced too.
   */
  P reduce(List<P> partials, Reduction reduction);

  /** Turns the outcome of the final reduction into the answer. */
  Result finish(P reduced, Reduction reduction);

  /** The fields that it reads itself, without those of its children. */
  Stream<FieldRead> reads();

  /** The queries among its own options. */
  default List<Query> queries() {
    return List.of();
  }

  default Aggregations children() {
    return Aggregations.NONE;
  }

  /**
   * Whether a bucket costs so much that it should be filled only once it is among the top buckets.
   */
  default boolean isHeavy() {
    return children().anyHeavy();
  }

  /** Whether a shard matters even when the query matches nothing there. */
  default boolean needsEveryShard() {
    return ignoresQuery() || children().needsEveryShard();
  }

  /** Whether it takes every document of the shard, whatever the query matched. */
  default boolean ignoresQuery() {
    return false;
  }

  /** If one does not, the engines search the shard whole for all of the request's aggregations. */
  default boolean allowsSlices(ShardContext shard) {
    return children().allowSlices(shard);
  }

  /** Whether the engine fills its children only after it has chosen its buckets. */
  default boolean defersChildren(ShardContext shard) {
    return false;
  }

  /**
   * Whether the engine's answer depends on the {@link BucketNumbering} of the aggregation around
   * it.
   */
  default boolean followsNumbering() {
    return false;
  }

  /**
   * Imitates an engine that takes its owners' positions for their numbers.
   *
   * @param partials of the owners, in the order in which the engine builds them
   * @param numbered their positions, in the order of their numbers
   */
  default List<P> misnumber(List<P> partials, int[] numbered) {
    return partials;
  }

  /**
   * Whether the engine ends its collection before the first document. If all the children of a
   * bucket aggregation do, that stays empty too.
   */
  default boolean stopsParent(ShardContext shard) {
    return isStoppedByChildren(shard);
  }

  default boolean isStoppedByChildren(ShardContext shard) {
    return !children().aggregations().isEmpty()
        && !children().any(child -> !child.stopsParent(shard))
        && !defersChildren(shard);
  }
}
