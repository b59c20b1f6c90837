package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** An aggregation that passes some documents on to its children, as one bucket with key 0. */
public interface SingleBucket extends Aggregation<KeyedBuckets> {
  /** The prefix that {@code typed_keys} gives it. */
  String type();

  /** What puts the selected documents of each block into {@code bucket}. */
  Consumer<RowBlock> selector(ShardContext shard, BucketCollector bucket);

  @Override
  default Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    BucketCollector bucket = new BucketCollector(children(), shard, owners, 0, 0);
    Consumer<RowBlock> selector = selector(shard, bucket);
    return new Collector<>() {
      @Override
      public void collect(RowBlock block) {
        selector.accept(block);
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

  /** Its buckets have the numbers of their owners. */
  @Override
  default boolean followsNumbering() {
    return children().followNumbering();
  }

  @Override
  default List<KeyedBuckets> misnumber(List<KeyedBuckets> partials, int[] numbered) {
    List<Partials> below =
        children()
            .misnumber(partials.stream().map(owner -> owner.childrenOf(0)).toList(), numbered);
    return IntStream.range(0, partials.size())
        .mapToObj(
            i -> {
              KeyedBuckets owner = partials.get(i);
              return owner.size() == 0
                  ? owner
                  : new KeyedBuckets(
                      owner.keys(), owner.docCounts(), List.of(below.get(i)), owner.empty());
            })
        .toList();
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
