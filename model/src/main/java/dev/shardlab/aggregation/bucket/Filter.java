package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.registry.Queries;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The documents that match a query. */
public record Filter(Query query, Aggregations children) implements SingleBucket {
  static Filter parse(Definition definition) {
    return new Filter(
        Queries.parse(definition.body(), definition.context()), definition.children());
  }

  @Override
  public String type() {
    return "filter";
  }

  @Override
  public List<Query> queries() {
    return List.of(query);
  }

  @Override
  public Stream<FieldRead> reads() {
    return query.reads();
  }

  @Override
  public Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    shard.queries().checkAside(query); // Its faults are reported before those of its children.
    return SingleBucket.super.collector(shard, owners);
  }

  @Override
  public Consumer<RowBlock> selector(ShardContext shard, BucketCollector bucket) {
    var matches = FilterMatches.of(shard, List.of(query));

    return block -> bucket.addMatching(block, matches.get(block.segment()).get(0), 0);
  }
}
