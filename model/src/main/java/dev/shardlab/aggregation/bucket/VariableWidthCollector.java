package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.DoubleArrayList;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.ValueType;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A shard's part of a variable-width histogram. For the truth, each value is its own cluster. */
final class VariableWidthCollector implements Collector<VariableWidthHistogram.Bands> {
  private final VariableWidthHistogram request;
  private final Values values;
  private final boolean exact;
  private final BucketCollector buckets;
  private final ValueClusters clusters;
  private final RowBlock each = new RowBlock();

  // The first rows wait until there are enough of them to be clustered.
  private final List<RowBlock> waiting = new ArrayList<>();
  private final DoubleArrayList waitingValues = new DoubleArrayList();
  private boolean started;

  VariableWidthCollector(VariableWidthHistogram request, ShardContext shard, int owners) {
    this.request = request;
    this.values = request.source().bind(shard, ValueType.NUMBER, Set.of(ValueType.NUMBER));
    this.exact = shard.exact();
    this.buckets =
        new BucketCollector(
            request.children(),
            shard,
            owners,
            exact ? Long.MIN_VALUE : 0,
            exact ? Long.MAX_VALUE : request.shardSize() - 1);
    this.clusters = new ValueClusters(request.shardSize());
  }

  @Override
  public void collect(RowBlock block) {
    RowBlock rows = values.read(block);
    double[] numbers = values.doubles(rows);
    long[] keys = values.longs();
    // Not marked as repeating, since a document counts once for each of its values.
    each.relabel(rows, rows.buckets(), rows.bucketLimit());
    if (exact || started) {
      for (int i = 0; i < rows.count(); i++) {
        keys[i] = exact ? Encoding.encodeDouble(numbers[i]) : clusters.add(numbers[i]);
      }
      buckets.add(each, keys);
    } else if (rows.count() > 0) {
      waiting.add(each.copy());
      waitingValues.add(numbers, 0, rows.count());
      if (waitingValues.size() >= request.initialBuffer()) {
        start();
      }
    }
  }

  @Override
  public List<VariableWidthHistogram.Bands> partials(int[] owners) {
    if (!started) {
      start();
    }
    return KeyedBuckets.of(buckets, owners).stream()
        .map(filled -> new VariableWidthHistogram.Bands(bands(filled), values.format()))
        .toList();
  }

  private void start() {
    long[] keys = new long[waitingValues.size()];
    int first = Math.min(keys.length, request.initialBuffer());
    clusters.start(waitingValues.buffer, first, keys);
    for (int i = first; i < keys.length; i++) {
      keys[i] = clusters.add(waitingValues.get(i));
    }
    int next = 0;
    for (RowBlock rows : waiting) {
      buckets.add(rows, Arrays.copyOfRange(keys, next, next + rows.count()));
      next += rows.count();
    }
    waiting.clear();
    started = true;
  }

  private List<VariableWidthHistogram.Band> bands(KeyedBuckets filled) {
    Stream<ValueClusters.ValueCluster> ascending =
        exact
            ? Arrays.stream(filled.keys())
                .mapToObj(key -> new ValueClusters.ValueCluster(key, Encoding.DOUBLE.toDouble(key)))
            : clusters.ascending().stream()
                .filter(cluster -> filled.docCountOf(cluster.number) > 0);
    return ascending
        .map(
            cluster ->
                new VariableWidthHistogram.Band(
                    cluster.min,
                    cluster.centroid,
                    cluster.max,
                    filled.docCountOf(cluster.number),
                    filled.childrenOf(cluster.number)))
        .toList();
  }
}
