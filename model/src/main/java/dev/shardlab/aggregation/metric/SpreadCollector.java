package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.segment.Effort;
import dev.shardlab.sketch.Quantiles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** Collects a distribution for each bucket. A small bucket holds only its values, and no sketch. */
final class SpreadCollector implements Collector<Spread> {
  /** About the number of values that take as much memory as a sketch. */
  private static final int MAX_WAITING = 4096;

  private final SpreadMetric metric;
  private final Values values;
  private final Supplier<Quantiles.Recorder> recorders;
  private final PerBucket<State> states = new PerBucket<>(State::new);

  /** Reading a merging digest makes it merge its buffer, which changes what the shard sends. */
  private boolean askedBeforeClosing;

  SpreadCollector(SpreadMetric metric, Values values, Supplier<Quantiles.Recorder> recorders) {
    this.metric = metric;
    this.values = values;
    this.recorders = recorders;
  }

  @Override
  public Effort.Unit rowUnit() {
    return Effort.Unit.DIGESTED;
  }

  @Override
  public void collect(RowBlock block) {
    RowBlock rows = values.read(block);
    double[] numbers = values.doubles(rows);
    if (rows.soleBucket() >= 0) {
      states.getOrCreate(rows.soleBucket()).addAll(numbers, rows.count());
      return;
    }
    int[] buckets = rows.buckets();
    for (int i = 0; i < rows.count(); i++) {
      states.getOrCreate(buckets[i]).add(numbers[i]);
    }
  }

  @Override
  public List<Spread> partials(int[] buckets) {
    return MetricUtil.each(
        buckets, bucket -> new Spread(states.getOrCreate(bucket).close(), values.format()));
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    metric.names().forEach(name -> positions.put(name, positions.size()));
    int position = MetricUtil.select(path, positions);
    askedBeforeClosing = true;
    return MetricUtil.remembered(
        bucket -> metric.values(states.getOrCreate(bucket).filled().result())[position]);
  }

  private final class State {
    private double[] waiting = {};
    private int size;
    private Quantiles.@Nullable Recorder recorder;

    void add(double value) {
      if (size == waiting.length) {
        makeRoom(1);
      }
      waiting[size++] = value;
    }

    void addAll(double[] numbers, int count) {
      makeRoom(count);
      System.arraycopy(numbers, 0, waiting, size, count);
      size += count;
    }

    private void makeRoom(int more) {
      if (size >= MAX_WAITING) {
        recorder = recorder == null ? recorders.get() : recorder;
        drainInto(recorder);
      }
      if (size + more > waiting.length) {
        waiting = ArrayUtil.growExact(waiting, 2 * size + more);
      }
    }

    Quantiles close() {
      Quantiles.Recorder filled = filled();
      if (askedBeforeClosing) {
        filled.result();
      }
      return metric.close(filled);
    }

    Quantiles.Recorder filled() {
      if (recorder != null) {
        drainInto(recorder);
        return recorder;
      }
      Quantiles.Recorder passing = recorders.get();
      passing.addAll(waiting, size);
      return passing;
    }

    private void drainInto(Quantiles.Recorder target) {
      target.addAll(waiting, size);
      size = 0;
    }
  }
}
