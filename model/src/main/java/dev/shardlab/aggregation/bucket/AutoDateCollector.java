package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.metric.Summary;
import dev.shardlab.aggregation.metric.SummaryCollector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.field.ValueType;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds each owner's earliest and latest date, and then replays its rows into a histogram of a
 * suitable unit.
 */
final class AutoDateCollector implements Collector<Labelled<AutoDateHistogram.Scale>> {
  private final AutoDateHistogram request;
  private final ShardContext shard;
  private final int owners;
  private final Values values;
  private final List<RowBlock> recorded = new ArrayList<>();
  private final Collector<Summary> extremes;

  AutoDateCollector(AutoDateHistogram request, ShardContext shard, int owners) {
    this.request = request;
    this.shard = shard;
    this.owners = owners;
    this.values = request.source().bind(shard, ValueType.DATE, ValueType.NUMERIC);
    this.extremes = SummaryCollector.ofExtremes(values);
  }

  @Override
  public void collect(RowBlock block) {
    recorded.add(block.copy());
    extremes.collect(block);
  }

  @Override
  public List<Labelled<AutoDateHistogram.Scale>> partials(int[] chosen) {
    Iterator<Summary> spans = extremes.partials(chosen).iterator();
    Map<AutoDateHistogram.Unit, IntArrayList> byUnit = new TreeMap<>();
    for (int owner : chosen) {
      Summary dates = spans.next();
      AutoDateHistogram.Unit unit =
          request.unitFor((long) dates.min(), (long) dates.max(), request.firstUnit(shard, values));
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
        HistogramCollector.of(
            shard,
            values,
            new DateIntervals(request.rounding(unit), values.encoding()),
            request.children(),
            owners);
    BitSet wanted = new BitSet();
    Arrays.stream(alike).forEach(wanted::set);
    RowBlock some = new RowBlock();
    for (RowBlock block : recorded) {
      shard.budget().check();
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
}
