package dev.shardlab.aggregation.join;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.bucket.KeyedBuckets;
import dev.shardlab.aggregation.bucket.SingleBucket;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.join.Join;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * {@code children} and {@code parent}: the relatives, on the same shard, of a bucket's documents.
 *
 * @param child the relation of the children, whichever way it goes
 */
public record JoinAggregation(String child, boolean toParent, Aggregations children)
    implements SingleBucket {
  public static JoinAggregation parse(Options options, Definition definition) {
    String child = options.string("type");
    if (child == null) {
      throw options.error(
          "Missing [type] field for "
              + definition.type()
              + " aggregation ["
              + definition.name()
              + "]");
    }
    return new JoinAggregation(child, definition.type().equals("parent"), definition.children());
  }

  @Override
  public String type() {
    return toParent ? "parent" : "children";
  }

  /** A join field is always loaded. */
  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  /** Siblings in two slices would each count their parent. */
  @Override
  public boolean allowsSlices(ShardContext shard) {
    return !toParent && children.allowSlices(shard);
  }

  @Override
  public Consumer<RowBlock> selector(ShardContext shard, BucketCollector bucket) {
    return relatives -> bucket.addAll(relatives, 0);
  }

  @Override
  public Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    // The relatives need not match the query, and the engines give each the score 1.
    ShardContext unscored = new ShardContext(shard, new MatchAll(), null);
    return new JoinCollector(
        Join.ofChild(shard, child, toParent),
        shard,
        SingleBucket.super.collector(unscored, owners));
  }
}
