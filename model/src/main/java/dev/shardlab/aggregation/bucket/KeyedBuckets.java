package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.BucketCollector.Collected;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.MergedLists;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.SortedMerge;
import dev.shardlab.aggregation.result.Results;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/**
 * The partial of most bucket aggregations: the buckets that hold documents, by ascending key.
 *
 * @param empty the children of a bucket that holds none
 */
public record KeyedBuckets(long[] keys, long[] docCounts, List<Partials> children, Partials empty) {

  /** A collector that returns every bucket into which {@code collect} has put documents. */
  static Collector<KeyedBuckets> collector(BucketCollector buckets, Consumer<RowBlock> collect) {
    return new Collector<>() {
      @Override
      public void collect(RowBlock block) {
        collect.accept(block);
      }

      @Override
      public List<KeyedBuckets> partials(int[] owners) {
        return of(buckets, owners);
      }
    };
  }

  /** All the buckets of each owner. */
  static List<KeyedBuckets> of(BucketCollector collector, int[] owners) {
    return build(
        collector,
        Arrays.stream(owners).mapToObj(collector::filled).map(collector::inBuildingOrder).toList());
  }

  /** The buckets of each owner that have these numbers. */
  static List<KeyedBuckets> build(BucketCollector collector, List<int[]> numbers) {
    List<int[]> chosen = new ArrayList<>(numbers);
    chosen.add(new int[] {BucketCollector.NONE});
    List<List<Collected>> built = collector.build(chosen);
    Partials empty = built.get(numbers.size()).get(0).children();
    List<KeyedBuckets> partials = new ArrayList<>(numbers.size());
    for (List<Collected> buckets : built.subList(0, numbers.size())) {
      buckets.sort(Comparator.comparingLong(Collected::key));
      Builder sorted = new Builder(buckets.size());
      for (Collected bucket : buckets) {
        sorted.add(bucket.key(), bucket.docCount(), bucket.children());
      }
      partials.add(sorted.build(empty));
    }
    return partials;
  }

  /** Merges buckets that a shard returns only if they hold documents. */
  static KeyedBuckets merge(
      List<KeyedBuckets> parts, SortedMerge ties, Aggregations children, Reduction reduction) {
    return merge(parts, ties, LongUnaryOperator.identity(), children, reduction);
  }

  /**
   * The same into wider buckets, whose keys {@code rounding} gives without changing their order.
   */
  static KeyedBuckets merge(
      List<KeyedBuckets> parts,
      SortedMerge ties,
      LongUnaryOperator rounding,
      Aggregations children,
      Reduction reduction) {
    MergedLists runs = runs(parts, ties);
    Builder merged = new Builder(runs.count());
    for (int run = 0, end; run < runs.count(); run = end) {
      long key = rounding.applyAsLong(key(parts, runs, run));
      end = run + 1;
      while (end < runs.count() && rounding.applyAsLong(key(parts, runs, end)) == key) {
        end++;
      }
      long docCount = 0;
      List<Partials> below = new ArrayList<>();
      for (int entry = runs.start(run); entry < runs.start(end); entry++) {
        KeyedBuckets part = parts.get(runs.list(entry));
        docCount += part.docCounts[runs.position(entry)];
        below.add(part.children.get(runs.position(entry)));
      }
      merged.add(key, docCount, children.reduce(below, reduction));
    }
    // The engines fill gaps with the first shard's empty bucket alone.
    List<KeyedBuckets> filling = reduction.exact() ? parts : parts.subList(0, 1);
    return merged.build(reduction.inGap(() -> mergeEmpty(filling, children, reduction)));
  }

  /**
   * Merges buckets that every shard returns, empty or not. An empty one still matters below: it has
   * a background for significant terms, and it makes terms the answer of several shards.
   */
  static KeyedBuckets mergeFixed(
      List<KeyedBuckets> parts, Aggregations children, Reduction reduction) {
    MergedLists runs = runs(parts, SortedMerge.STABLE);
    Builder merged = new Builder(runs.count());
    for (int run = 0; run < runs.count(); run++) {
      long key = key(parts, runs, run);
      long docCount = 0;
      List<Partials> below = new ArrayList<>(parts.size());
      for (KeyedBuckets part : parts) {
        docCount += part.docCountOf(key);
        below.add(part.childrenOf(key));
      }
      merged.add(key, docCount, children.reduce(below, reduction));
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
    long[] changed = new long[keys.length];
    Arrays.setAll(changed, i -> change.applyAsLong(keys[i]));
    return new KeyedBuckets(changed, docCounts, children, empty);
  }

  private static MergedLists runs(List<KeyedBuckets> parts, SortedMerge ties) {
    return ties.runs(parts.stream().map(KeyedBuckets::keys).toList());
  }

  private static long key(List<KeyedBuckets> parts, MergedLists runs, int run) {
    return parts.get(runs.list(runs.start(run))).keys[runs.position(runs.start(run))];
  }

  private static Partials mergeEmpty(
      List<KeyedBuckets> parts, Aggregations children, Reduction reduction) {
    return children.reduce(parts.stream().map(KeyedBuckets::empty).toList(), reduction);
  }

  /** Takes buckets by ascending key. */
  static final class Builder {
    private final LongArrayList keys;
    private final LongArrayList docCounts;
    private final List<Partials> children;

    Builder(int expected) {
      keys = new LongArrayList(expected);
      docCounts = new LongArrayList(expected);
      children = new ArrayList<>(expected);
    }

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
