package dev.shardlab.aggregation;

import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The collectors below one bucket aggregation. A child that is not eager sees nothing until the
 * buckets are cut; then the recorded rows of the survivors are played to it.
 */
final class ChildCollectors {
  private final Aggregations children;
  private final ShardContext shard;
  private final Map<Integer, Collector<?>> eager = new LinkedHashMap<>();
  private final List<Block> recorded = new ArrayList<>();

  ChildCollectors(
      Aggregations children,
      ShardContext shard,
      int buckets,
      Predicate<Aggregations.Named<Aggregation<?>>> isEager) {
    this.children = children;
    this.shard = shard;
    for (int i = 0; i < children.aggregations().size(); i++) {
      if (isEager.test(children.aggregations().get(i))) {
        eager.put(i, collector(i, buckets));
      }
    }
  }

  boolean isEmpty() {
    return children.aggregations().isEmpty();
  }

  int count() {
    return children.aggregations().size();
  }

  void collect(Block block) {
    deliver(block, eager.values());
    if (defersAny()) {
      recorded.add(block.copy());
    }
  }

  IntToDoubleFunction sortValues(List<String> path) {
    Collector<?> child = eager.get(children.indexForOrder(path.get(0)));
    if (child == null) {
      throw new IllegalStateException("an order reads the deferred child " + path);
    }
    return child.sortValues(path.subList(1, path.size()));
  }

  /** The partials of these distinct buckets, which lie below {@code limit}. */
  List<Partials> partials(int[] buckets, int limit) {
    Map<Integer, Collector<?>> replayed = defersAny() ? replay(buckets, limit) : Map.of();
    int[] survivors = IntStream.range(0, replayed.isEmpty() ? 0 : buckets.length).toArray();
    List<List<?>> byChild = new ArrayList<>();
    for (int i = 0; i < children.aggregations().size(); i++) {
      Collector<?> late = replayed.get(i);
      byChild.add(
          late != null
              ? late.partials(survivors)
              : Objects.requireNonNull(eager.get(i)).partials(buckets));
    }
    List<Partials> byBucket = new ArrayList<>(buckets.length);
    for (int bucket = 0; bucket < buckets.length; bucket++) {
      List<Object> values = new ArrayList<>(byChild.size());
      for (List<?> partials : byChild) {
        values.add(partials.get(bucket));
      }
      byBucket.add(new Partials(values));
    }
    return byBucket;
  }

  private Map<Integer, Collector<?>> replay(int[] survivors, int limit) {
    int buckets = Math.max(1, survivors.length);
    Map<Integer, Collector<?>> late = new LinkedHashMap<>();
    for (int i = 0; i < children.aggregations().size(); i++) {
      if (!eager.containsKey(i)) {
        late.put(i, collector(i, buckets));
      }
    }
    int[] numbers = new int[limit];
    Arrays.fill(numbers, BucketCollector.NONE);
    for (int i = 0; i < survivors.length; i++) {
      numbers[survivors[i]] = i;
    }
    Block kept = new Block();
    for (Block block : recorded) {
      shard.checkDeadline();
      kept.renumber(block, numbers, buckets);
      shard.effort().add(Effort.Unit.REPLAYED, block.count());

      if (kept.count() > 0) {
        deliver(kept, late.values());
      }
    }
    recorded.clear();
    return late;
  }

  private void deliver(Block block, Collection<Collector<?>> collectors) {
    for (Collector<?> child : collectors) {
      shard.checkDeadline();
      shard.effort().add(child.rowUnit(), block.count());
      child.collect(block);
    }
  }

  private boolean defersAny() {
    return eager.size() < children.aggregations().size();
  }

  private Collector<?> collector(int child, int buckets) {
    return children.aggregations().get(child).step().collector(shard, buckets);
  }
}
