package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.sorting.IndirectSort;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.SortedMerge;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.Engine;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Which buckets of a histogram the answer shows, and how it lists them. */
public record HistogramLayout(long minDocCount, BucketOrder order, boolean keyed) {
  /**
   * The keys of one kind of histogram.
   *
   * @param dates whether a key is milliseconds, and not an encoded double
   */
  record Axis(LongUnaryOperator next, ValueFormat format, boolean dates) {
    Bucket bucket(long key, long docCount, Results children) {
      double start = Encoding.DOUBLE.toDouble(key);
      String label = dates ? format.format(key) : format.format(start);
      ObjectNode fields =
          format.isRaw() ? Json.object() : Json.object().put("key_as_string", label);
      return dates
          ? new Bucket(key, label, docCount, fields.put("key", key), children)
          : new Bucket(start, label, docCount, fields.put("key", start), children);
    }

    /** Finishes the buckets at these positions. */
    List<Bucket> buckets(
        KeyedBuckets all, IntStream positions, Aggregations children, Reduction reduction) {
      return positions
          .mapToObj(
              i -> {
                long key = all.keys()[i];
                Supplier<Results> finish = () -> all.finishChildren(i, children, reduction);
                return bucket(
                    key,
                    all.docCounts()[i],
                    dates ? reduction.inDateBucket(key, finish) : finish.get());
              })
          .toList();
    }
  }

  /** The least key and the greatest that {@code extended_bounds} ask for. */
  public record Extent(long first, long last) {
    static final Extent NONE = new Extent(Long.MAX_VALUE, Long.MIN_VALUE);
  }

  static HistogramLayout parse(Options options, Definition definition) {
    long minDocCount = options.wholeNumber("min_doc_count", 0);
    if (minDocCount < 0) {
      throw options.invalid("min_doc_count", "a number greater than or equal to 0");
    }
    definition.refuseMinDocCountIfSampled(minDocCount);
    return new HistogramLayout(
        minDocCount,
        BucketOrder.parse(options, definition, BucketOrder.KEY_ASCENDING),
        options.flag("keyed", false));
  }

  /**
   * Fills the gaps with empty buckets. Each is counted as it is made, so that too many are refused
   * early.
   */
  static KeyedBuckets fill(
      KeyedBuckets filled, LongUnaryOperator next, Extent extent, Reduction reduction) {
    KeyedBuckets.Builder all = new KeyedBuckets.Builder(filled.size());
    long key = extent.first();
    for (int i = 0; i <= filled.size(); i++) {
      long last = i < filled.size() ? filled.keys()[i] - 1 : extent.last();
      for (; key <= last && key != Long.MAX_VALUE; key = next.applyAsLong(key)) {
        reduction.countBuckets(1);
        all.add(key, 0, filled.empty());
      }
      if (i < filled.size()) {
        reduction.countBuckets(1);
        all.add(filled.keys()[i], filled.docCounts()[i], filled.children().get(i));
        key = next.applyAsLong(filled.keys()[i]);
      }
    }
    return all.build(filled.empty());
  }

  /** Stops before merging if one shard alone has too many buckets that must all be shown. */
  <L> Labelled<L> reduce(
      List<Labelled<L>> partials,
      LongUnaryOperator next,
      Function<L, Extent> extent,
      Aggregations children,
      Reduction reduction) {
    if (reduction.isRepeated()
        && !order.equals(BucketOrder.KEY_ASCENDING)
        && order.children().isEmpty()) {
      List<Labelled<L>> shown =
          partials.stream()
              .map(
                  partial ->
                      new Labelled<>(
                          asShown(
                              partial.buckets(), next, extent.apply(partial.labels()), reduction),
                          partial.labels(),
                          partial.mapped()))
              .toList();
      return Labelled.merge(
          shown,
          parts ->
              withoutSmall(
                  KeyedBuckets.merge(parts, SortedMerge.LUCENE_HEAP_UNSORTED, children, reduction),
                  reduction));
    }
    if (minDocCount <= 1 && reduction.isFinal()) {
      partials.forEach(partial -> reduction.aside().countBuckets(partial.buckets().size()));
    }
    return Labelled.merge(
        partials,
        parts ->
            withoutSmall(
                KeyedBuckets.merge(parts, SortedMerge.LUCENE_HEAP, children, reduction),
                reduction));
  }

  /**
   * Filled and ordered. The engines merge such lists again as if they were still in order of key.
   */
  private KeyedBuckets asShown(
      KeyedBuckets reduced, LongUnaryOperator next, Extent extent, Reduction reduction) {
    KeyedBuckets all = minDocCount == 0 ? fill(reduced, next, extent, reduction.aside()) : reduced;
    KeyedBuckets.Builder shown = new KeyedBuckets.Builder(all.size());
    for (int i :
        inOrder(
            all,
            IntStream.range(0, all.size()).toArray(),
            path -> unread -> 0,
            reduction.engine())) {
      shown.add(all.keys()[i], all.docCounts()[i], all.children().get(i));
    }
    return shown.build(all.empty());
  }

  /** Done in the reduction, because an {@code auto_date_histogram} above has several final ones. */
  private KeyedBuckets withoutSmall(KeyedBuckets all, Reduction reduction) {
    if (minDocCount <= 1 || !reduction.isFinal()) {
      return all;
    }
    KeyedBuckets.Builder kept = new KeyedBuckets.Builder(all.size());
    for (int i = 0; i < all.size(); i++) {
      if (all.docCounts()[i] >= minDocCount) {
        kept.add(all.keys()[i], all.docCounts()[i], all.children().get(i));
      }
    }
    return kept.build(all.empty());
  }

  Result finish(
      String type,
      KeyedBuckets reduced,
      Axis axis,
      Extent extent,
      Aggregations children,
      Reduction reduction) {
    KeyedBuckets all = minDocCount == 0 ? fill(reduced, axis.next(), extent, reduction) : reduced;
    int[] shown =
        IntStream.range(0, all.size()).filter(i -> all.docCounts()[i] >= minDocCount).toArray();
    if (minDocCount > 0) {
      reduction.countBuckets(shown.length);
    }
    List<Bucket> buckets = axis.buckets(all, Arrays.stream(shown), children, reduction);
    return new Result.Buckets(
        type,
        Json.object(),
        order.equals(BucketOrder.KEY_ASCENDING)
            ? buckets
            : Arrays.stream(
                    inOrder(
                        all,
                        shown,
                        path -> i -> buckets.get(i).children().sortValue(path),
                        reduction.engine()))
                .mapToObj(buckets::get)
                .toList(),
        keyed);
  }

  /**
   * Sorts the places in {@code shown}, which holds positions in {@code all}. An order by key only
   * reverses them.
   */
  private int[] inOrder(
      KeyedBuckets all,
      int[] shown,
      Function<List<String>, IntToDoubleFunction> childValues,
      Engine engine) {
    IntBinaryOperator byKey =
        order.isByKey()
            ? Integer::compare
            : (a, b) -> Long.compare(all.keys()[shown[a]], all.keys()[shown[b]]);
    return IndirectSort.mergesort(
        0,
        shown.length,
        order.comparator(i -> all.docCounts()[shown[i]], byKey, childValues, engine));
  }
}
