package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.BucketCollector.Collected;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.SortedMerge;
import dev.shardlab.aggregation.SortedMerge.From;
import dev.shardlab.aggregation.result.Results;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The partial of most bucket aggregations: the buckets that hold documents, by ascending key.
 *
 * @param empty the children of a bucket that holds none
 */
public record KeyedBuckets(long[] keys, long[] docCounts, List<Partials> children, Partials empty) {
  private static final Comparator<Collected> BY_KEY = Comparator.comparingLong(Collected::key);

  /** All the buckets of each owner. */
  static List<KeyedBuckets> of(BucketCollector collector, int[] owners) {
    return build(collector, Arrays.stream(owners).mapToObj(collector::filled).toList());
  }

  /** The buckets of each owner that have these numbers. */
  static List<KeyedBuckets> build(BucketCollector collector, List<int[]> numbers) {
    List<int[]> chosen = new ArrayList<>(numbers);
    chosen.add(new int[] {BucketCollector.NONE});
    List<List<Collected>> built = collector.build(chosen);
    Partials empty = built.get(numbers.size()).get(0).children();
    List<KeyedBuckets> partials = new ArrayList<>(numbers.size());
    for (List<Collected> buckets : built.subList(0, numbers.size())) {
      Builder sorted = new Builder();
      buckets.stream()
          .sorted(BY_KEY)
          .forEachOrdered(bucket -> sorted.add(bucket.key(), bucket.docCount(), bucket.children()));
      partials.add(sorted.build(empty));
    }
    return partials;
  }

  /** Merges buckets that a shard returns only if they hold documents. */
  static KeyedBuckets merge(
      List<KeyedBuckets> parts, SortedMerge ties, Aggregations children, Reduction reduction) {
    List<List<Collected>> lists = parts.stream().map(KeyedBuckets::sorted).toList();
    Builder merged = new Builder();
    for (List<From<Collected>> same : ties.runs(lists, BY_KEY)) {
      merged.add(
          same.get(0).item().key(),
          same.stream().mapToLong(from -> from.item().docCount()).sum(),
          children.reduce(same.stream().map(from -> from.item().children()).toList(), reduction));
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

  /** For a histogram, in which a bucket without documents only fills a gap. */
  Results finishChildren(int index, Aggregations aggregations, Reduction reduction) {
    Supplier<Results> finish = () -> aggregations.finish(children.get(index), reduction);
    return docCounts[index] == 0 ? reduction.inGap(finish) : finish.get();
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

  private List<Collected> sorted() {
    return IntStream.range(0, size())
        .mapToObj(i -> new Collected(keys[i], docCounts[i], children.get(i)))
        .sorted(BY_KEY)
        .toList();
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
