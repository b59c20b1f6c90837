package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * The partial of most bucket aggregations: the buckets that hold documents, by ascending key.
 *
 * @param empty the children of a bucket that holds none
 */
public record KeyedBuckets(long[] keys, long[] docCounts, List<Partials> children, Partials empty) {
  private record Position(KeyedBuckets part, int index) {}

  /** All the buckets of each owner. */
  static List<KeyedBuckets> of(BucketCollector collector, int[] owners) {
    return build(collector, Arrays.stream(owners).mapToObj(collector::filled).toList());
  }

  /** The buckets of each owner that have these numbers. */
  static List<KeyedBuckets> build(BucketCollector collector, List<int[]> numbers) {
    List<int[]> chosen = new ArrayList<>(numbers);
    chosen.add(new int[] {BucketCollector.NONE});
    List<List<BucketCollector.Collected>> built = collector.build(chosen);
    Partials empty = built.get(numbers.size()).get(0).children();
    List<KeyedBuckets> partials = new ArrayList<>(numbers.size());
    for (List<BucketCollector.Collected> buckets : built.subList(0, numbers.size())) {
      Builder sorted = new Builder();
      buckets.stream()
          .sorted(Comparator.comparingLong(BucketCollector.Collected::key))
          .forEachOrdered(bucket -> sorted.add(bucket.key(), bucket.docCount(), bucket.children()));
      partials.add(sorted.build(empty));
    }
    return partials;
  }

  /** Merges buckets that a shard returns only if they hold documents. */
  static KeyedBuckets merge(List<KeyedBuckets> parts, Aggregations children, Reduction reduction) {
    List<Position> all = new ArrayList<>();
    for (KeyedBuckets part : parts) {
      IntStream.range(0, part.size()).forEach(index -> all.add(new Position(part, index)));
    }
    all.sort(Comparator.comparingLong(at -> at.part.keys[at.index]));
    Builder merged = new Builder();
    for (int next = 0; next < all.size(); ) {
      long key = all.get(next).part.keys[all.get(next).index];
      long docCount = 0;
      List<Partials> same = new ArrayList<>(2);
      for (; next < all.size() && all.get(next).part.keys[all.get(next).index] == key; next++) {
        docCount += all.get(next).part.docCounts[all.get(next).index];
        same.add(all.get(next).part.children.get(all.get(next).index));
      }
      merged.add(key, docCount, children.reduce(same, reduction));
    }
    return merged.build(mergeEmpty(parts, children, reduction));
  }

  /**
   * Merges buckets that every shard returns, empty or not. An empty one still matters below: it has
   * a background for significant terms, and it makes terms the answer of several shards.
   */
  static KeyedBuckets mergeFixed(
      List<KeyedBuckets> parts, Aggregations children, Reduction reduction) {
    long[] keys =
        parts.stream()
            .flatMapToLong(part -> Arrays.stream(part.keys))
            .sorted()
            .distinct()
            .toArray();
    Builder merged = new Builder();
    for (long key : keys) {
      merged.add(
          key,
          parts.stream().mapToLong(part -> part.docCountOf(key)).sum(),
          children.reduce(parts.stream().map(part -> part.childrenOf(key)).toList(), reduction));
    }
    return merged.build(mergeEmpty(parts, children, reduction));
  }

  int size() {
    return keys.length;
  }

  long docCountOf(long key) {
    int index = Arrays.binarySearch(keys, key);
    return index < 0 ? 0 : docCounts[index];
  }

  Partials childrenOf(long key) {
    int index = Arrays.binarySearch(keys, key);
    return index < 0 ? empty : children.get(index);
  }

  /** The same buckets under other keys. Where those repeat or are out of order, merge next. */
  KeyedBuckets rekey(LongUnaryOperator change) {
    return new KeyedBuckets(Arrays.stream(keys).map(change).toArray(), docCounts, children, empty);
  }

  private static Partials mergeEmpty(
      List<KeyedBuckets> parts, Aggregations children, Reduction reduction) {
    return children.reduce(parts.stream().map(KeyedBuckets::empty).toList(), reduction);
  }

  /** Takes buckets by ascending key. */
  static final class Builder {
    private final LongArrayList keys = new LongArrayList();
    private final LongArrayList docCounts = new LongArrayList();
    private final List<Partials> children = new ArrayList<>();

    void add(long key, long docCount, Partials below) {
      keys.add(key);
      docCounts.add(docCount);
      children.add(below);
    }

    KeyedBuckets build(Partials empty) {
      return new KeyedBuckets(keys.toArray(), docCounts.toArray(), children, empty);
    }
  }
}
