package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.values.ValueType;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;

/** Finds how far each owner's dates spread, then collects them again in the unit that suits. */
final class AutoDateCollector implements Collector<Labelled<AutoDateHistogram.Scale>> {
  private final AutoDateHistogram request;
  private final ShardContext shard;
  private final int owners;
  private final Values values;
  private final List<Block> recorded = new ArrayList<>();
  private long[] minima = {};
  private long[] maxima = {};
  private int measuredSegment = -1;

  AutoDateCollector(AutoDateHistogram request, ShardContext shard, int owners) {
    this.request = request;
    this.shard = shard;
    this.owners = owners;
    this.values = request.source().bind(shard, ValueType.DATE, ValueType.NUMERIC);
  }

  @Override
  public void collect(Block block) {
    recorded.add(block.copy());
    grow(block.bucketLimit());
    if (block.segment() == measuredSegment) {
      return;
    }
    Block rows = values.read(block);
    long[] dates = values.longs();
    int[] rowOwners = rows.buckets();
    for (int i = 0; i < rows.count(); i++) {
      if (dates[i] < minima[rowOwners[i]]) {
        minima[rowOwners[i]] = dates[i];
      }
      if (dates[i] > maxima[rowOwners[i]]) {
        maxima[rowOwners[i]] = dates[i];
      }
    }
  }

  /** Takes the spread from the column. The blocks are still wanted, to be recorded. */
  @Override
  public boolean collectSegment(int segment) {
    Column column = values.column(segment);
    if (column != null) {
      grow(1);
      minima[0] = Math.min(minima[0], column.min());
      maxima[0] = Math.max(maxima[0], column.max());
      measuredSegment = segment;
    }
    return false;
  }

  @Override
  public List<Labelled<AutoDateHistogram.Scale>> partials(int[] chosen) {
    grow(Arrays.stream(chosen).max().orElse(0) + 1);
    DateGrid dates = grid(request.finest());
    Map<AutoDateHistogram.Unit, IntArrayList> byUnit = new TreeMap<>();
    for (int owner : chosen) {
      AutoDateHistogram.Unit unit =
          minima[owner] > maxima[owner]
              ? request.finest()
              : request.unitFor(dates.millis(minima[owner]), dates.millis(maxima[owner]));
      byUnit.computeIfAbsent(unit, unused -> new IntArrayList()).add(owner);
    }
    Map<Integer, Labelled<AutoDateHistogram.Scale>> byOwner = new HashMap<>();
    byUnit.forEach(
        (unit, alike) -> {
          AutoDateHistogram.Scale scale = new AutoDateHistogram.Scale(values.format(), unit, 1);
          List<KeyedBuckets> partials = replay(unit, alike.toArray());
          for (int i = 0; i < alike.size(); i++) {
            byOwner.put(alike.get(i), new Labelled<>(partials.get(i), scale, values.isMapped()));
          }
        });
    return Arrays.stream(chosen).mapToObj(byOwner::get).toList();
  }

  private List<KeyedBuckets> replay(AutoDateHistogram.Unit unit, int[] alike) {
    Collector<KeyedBuckets> histogram =
        GridCollector.of(shard, values, grid(unit), request.children(), owners);
    FixedBitSet wanted = new FixedBitSet(minima.length);
    Arrays.stream(alike).forEach(wanted::set);
    Block some = new Block();
    for (Block block : recorded) {
      shard.checkDeadline();
      if (block.isOneBucket()) {
        if (wanted.get(0)) {
          histogram.collect(block);
        }
        continue;
      }
      int[] rows =
          IntStream.range(0, block.count())
              .filter(row -> wanted.get(block.buckets()[row]))
              .toArray();
      if (rows.length > 0) {
        some.select(block, rows, rows.length);
        histogram.collect(some);
      }
    }
    return histogram.partials(alike);
  }

  private DateGrid grid(AutoDateHistogram.Unit unit) {
    return new DateGrid(request.rounding(unit), values.encoding());
  }

  private void grow(int limit) {
    int known = minima.length;
    if (limit > known) {
      minima = ArrayUtil.grow(minima, limit);
      maxima = Arrays.copyOf(maxima, minima.length);
      Arrays.fill(minima, known, minima.length, Long.MAX_VALUE);
      Arrays.fill(maxima, known, maxima.length, Long.MIN_VALUE);
    }
  }
}
