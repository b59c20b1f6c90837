package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** An aggregation that passes some documents on to its children, as one bucket with key 0. */
interface SingleBucket extends Aggregation<KeyedBuckets> {
  /** The prefix that {@code typed_keys} gives it. */
  String type();

  /** Something that puts the chosen documents of each block it is given into {@code bucket}. */
  Chooser chooser(ShardContext shard, BucketCollector bucket);

  /** One search's way of choosing. */
  interface Chooser {
    void choose(Block block);
  }

  @Override
  default Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    BucketCollector bucket = new BucketCollector(children(), shard, owners, 0, 0);
    Chooser chooser = chooser(shard, bucket);
    return new Collector<>() {
      @Override
      public void collect(Block block) {
        chooser.choose(block);
      }

      @Override
      public List<KeyedBuckets> partials(int[] chosen) {
        return KeyedBuckets.of(bucket, chosen);
      }

      @Override
      public IntToDoubleFunction sortValues(List<String> path) {
        IntToDoubleFunction values =
            Result.Single.isDocCount(path)
                ? number -> (double) bucket.docCount(number)
                : bucket.sortValues(path);
        return owner -> values.applyAsDouble(bucket.find(owner, 0));
      }
    };
  }

  @Override
  default KeyedBuckets reduce(List<KeyedBuckets> partials, Reduction reduction) {
    return KeyedBuckets.mergeFixed(partials, children(), reduction);
  }

  @Override
  default Result finish(KeyedBuckets reduced, Reduction reduction) {
    return new Result.Single(
        type(), reduced.docCountOf(0), children().finish(reduced.childrenOf(0), reduction));
  }
}
