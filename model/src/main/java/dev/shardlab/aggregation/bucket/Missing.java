package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.OwnerBlindCollector;
import dev.shardlab.aggregation.PerSegment;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesByRow;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** The documents that have no value. */
public record Missing(ValuesSource source, Aggregations children) implements SingleBucket {
  static Missing parse(Options options, Definition definition) {
    return new Missing(ValuesSource.parse(options, definition), definition.children());
  }

  @Override
  public String type() {
    return "missing";
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.GROUP);
  }

  @Override
  public Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    if (!shard.exact() && !source.bind(shard, ValueType.STRING, ValueType.ANY).isMapped()) {
      OwnerBlindCollector.affect(children, shard);
    }
    return SingleBucket.super.collector(shard, owners);
  }

  @Override
  public Consumer<RowBlock> selector(ShardContext shard, BucketCollector bucket) {
    Values values = source.bind(shard, ValueType.STRING, ValueType.ANY);
    ValuesByRow runs = new ValuesByRow(values);
    PerSegment<FixedBitSet> gaps = new PerSegment<>(values::gaps);

    RowBlock without = new RowBlock();
    return block -> {
      if (values.fieldData(block.segment()) != null) {
        bucket.addMatching(block, gaps.get(block.segment()), 0);
        return;
      }
      runs.read(block);
      int[] starts = runs.starts();
      int[] docs = block.docs();
      without.clear(block.segment(), block.bucketLimit());
      for (int row = 0; row < block.count(); row++) {
        if (starts[row] == starts[row + 1]) {
          without.add(docs[row], block.buckets()[row]);
        }
      }
      bucket.addAll(without, 0);
    };
  }
}
