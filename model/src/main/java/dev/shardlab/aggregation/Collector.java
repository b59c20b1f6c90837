package dev.shardlab.aggregation;

import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** One aggregation's state on one shard, for every bucket above it. Confined to one search. */
public interface Collector<P> extends Sink {
  /**
   * The partials of these distinct buckets, in the same order. Called once, after all collection. A
   * bucket may never have been in a block, and may lie past every block's limit.
   */
  List<P> partials(int[] buckets);

  /**
   * Each bucket's value for a parent that orders by it, as the finished result would give it.
   * Called after all collection and before {@link #partials}.
   *
   * @param path what follows this aggregation's name: nothing for {@code price}, {@code [max]} for
   *     {@code price.max}, {@code [price, max]} for {@code cheap>price.max}
   */
  default IntToDoubleFunction sortValues(List<String> path) {
    throw invalidOrder(
        "buckets can only be sorted on a metric, or on a path of single-bucket aggregations");
  }

  static EngineException invalidOrder(String why) {
    return EngineException.illegalArgument("Invalid aggregation order path: " + why);
  }
}
