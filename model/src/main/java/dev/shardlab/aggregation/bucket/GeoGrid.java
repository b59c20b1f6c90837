package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.BucketNumbering;
import dev.shardlab.aggregation.BucketQueue;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.SortedMerge;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Cut;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.MemoizedFunction;
import dev.shardlab.aggregation.values.OptionValues;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.ArrayUtil;

/**
 * The cells of a grid with the most documents. Each shard sends only its own top cells, as it does
 * for terms.
 */
public record GeoGrid(
    ValuesSource source, GeoCells cells, int size, int shardSize, Aggregations children)
    implements Aggregation<KeyedBuckets> {
  public static final int DEFAULT_SIZE = 10_000;

  static GeoGrid parse(Options options, Definition definition) {
    GeoCells.Kind kind = GeoCells.Kind.valueOf(definition.type().toUpperCase(Locale.ROOT));
    int size = OptionValues.positive(options, "size", DEFAULT_SIZE);
    int shardSize = OptionValues.positive(options, "shard_size", (int) (size * 1.5 + 10));
    GeoCells cells = GeoCells.parse(kind, options, definition.engine());
    return new GeoGrid(
        ValuesSource.parse(options, definition),
        cells,
        size,
        Math.max(size, shardSize),
        definition.children());
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.GEO);
  }

  @Override
  public Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    Values values = source.bind(shard, ValueType.GEO_POINT, Set.of(ValueType.GEO_POINT));
    BucketCollector buckets =
        BucketCollector.cutting(
                children, shard, owners, Long.MIN_VALUE, Long.MAX_VALUE, Set.of(), null)
            .numbered(BucketNumbering.BUILT_BY_RANK);
    RowBlock inBounds = new RowBlock();
    MemoizedFunction toCells = new MemoizedFunction(cells::cell);
    return new Collector<>() {
      private int[] indices = {};

      @Override
      public void collect(RowBlock block) {
        RowBlock rows = values.read(block);
        long[] keys = values.longs();
        if (cells.bounds() != null) {
          rows = keepInBounds(rows, keys);
        }
        toCells.apply(keys, rows.count());
        RangeCollector.sortEachRow(rows, keys);
        buckets.add(rows, keys);
      }

      private RowBlock keepInBounds(RowBlock rows, long[] points) {
        indices = ArrayUtil.growNoCopy(indices, rows.count());
        int count = 0;
        for (int i = 0; i < rows.count(); i++) {
          if (cells.keeps(points[i])) {
            points[count] = points[i];
            indices[count++] = i;
          }
        }
        inBounds.select(rows, indices, count);
        return inBounds;
      }

      @Override
      public List<KeyedBuckets> partials(int[] chosen) {
        int limit = shard.exact() ? Integer.MAX_VALUE : shardSize;
        IntBinaryOperator order = fullestFirst(buckets::docCount, buckets::key);
        return KeyedBuckets.build(
            buckets,
            Arrays.stream(chosen)
                .mapToObj(owner -> BucketQueue.best(buckets.filled(owner), limit, order))
                .toList());
      }
    };
  }

  @Override
  public KeyedBuckets reduce(List<KeyedBuckets> partials, Reduction reduction) {
    KeyedBuckets merged = KeyedBuckets.merge(partials, SortedMerge.STABLE, children, reduction);
    if (reduction.exact() || !reduction.isFinal()) {
      return merged;
    }
    KeyedBuckets.Builder kept = new KeyedBuckets.Builder(Math.min(size, merged.size()));
    Arrays.stream(fullest(merged, size))
        .sorted()
        .forEachOrdered(
            i -> kept.add(merged.keys()[i], merged.docCounts()[i], merged.children().get(i)));
    return kept.build(merged.empty());
  }

  @Override
  public Result finish(KeyedBuckets reduced, Reduction reduction) {
    int[] ranked = fullest(reduced, reduced.size());
    int shown = Math.min(size, ranked.length);
    reduction.countBuckets(shown);
    List<Bucket> buckets =
        Arrays.stream(ranked, 0, shown).mapToObj(i -> bucket(reduced, i, reduction)).toList();
    Cut cut =
        new Cut(
            Arrays.stream(ranked, shown, ranked.length)
                .<Object>mapToObj(i -> cells.print(reduced.keys()[i]))
                .toList(),
            rank -> bucket(reduced, ranked[shown + rank], reduction.aside()));
    return new Result.Buckets(
        cells.kind().name().toLowerCase(Locale.ROOT), Json.object(), buckets, false, cut);
  }

  private Bucket bucket(KeyedBuckets all, int index, Reduction reduction) {
    String key = cells.print(all.keys()[index]);
    return new Bucket(
        key,
        key,
        all.docCounts()[index],
        Json.object().put("key", key),
        children.finish(all.children().get(index), reduction));
  }

  private static int[] fullest(KeyedBuckets all, int limit) {
    return BucketQueue.best(
        IntStream.range(0, all.size()).toArray(),
        limit,
        fullestFirst(i -> all.docCounts()[i], i -> all.keys()[i]));
  }

  /** Of equally full cells, the one with the higher number comes first. */
  private static IntBinaryOperator fullestFirst(
      IntToLongFunction docCounts, IntToLongFunction keys) {
    return (left, right) -> {
      int byCount = Long.compare(docCounts.applyAsLong(right), docCounts.applyAsLong(left));
      return byCount != 0 ? byCount : Long.compare(keys.applyAsLong(right), keys.applyAsLong(left));
    };
  }
}
