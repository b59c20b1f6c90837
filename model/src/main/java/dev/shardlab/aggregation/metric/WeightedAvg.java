package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** The mean of the values, each counted as often as its document's one weight says. */
public record WeightedAvg(ValuesSource value, ValuesSource weight, ValueFormat format)
    implements Aggregation<WeightedAvg.Totals> {
  public record Totals(double weighted, double weight) {}

  static WeightedAvg parse(Options options, Definition definition) {
    ValuesSource value = options.object("value", inner -> source(inner, definition));
    ValuesSource weight = options.object("weight", inner -> source(inner, definition));
    String pattern = options.string("format");
    // The engines drop the format as soon as a value type is named.
    boolean raw = options.string("value_type") != null || pattern == null;
    if (value == null || weight == null) {
      throw options.missing("Required [" + (value == null ? "value" : "weight") + "]");
    }
    return new WeightedAvg(
        value,
        weight,
        raw ? new ValueFormat.Raw() : new ValueFormat.Decimal(Objects.requireNonNull(pattern)));
  }

  private static ValuesSource source(Options options, Definition definition) {
    MetricUtil.refuse(options, "value_type");
    ValuesSource source = MetricUtil.unformattedSource(options, definition);
    if (source.field() != null && source.script() != null) {
      throw options.error("[field] and [script] cannot both be given");
    }
    return source;
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(value.reads(FieldRead.Use.NUMBER), weight.reads(FieldRead.Use.NUMBER));
  }

  @Override
  public Collector<Totals> collector(ShardContext shard, int buckets) {
    return new WeightedAvgCollector(
        value.bind(shard, ValueType.NUMBER, ValueType.NUMERIC),
        weight.bind(shard, ValueType.NUMBER, ValueType.NUMERIC));
  }

  @Override
  public Totals reduce(List<Totals> partials, Reduction reduction) {
    return new Totals(Sums.of(partials, Totals::weighted), Sums.of(partials, Totals::weight));
  }

  @Override
  public Result finish(Totals totals, Reduction reduction) {
    return MetricUtil.single(
        "weighted_avg", totals.weighted() / totals.weight(), totals.weight() != 0, format);
  }

  private static final class WeightedAvgCollector implements Collector<Totals> {
    private final RowCursor values;
    private final RowCursor weights;
    private final Sums weightedSums = new Sums();
    private final Sums weightSums = new Sums();

    WeightedAvgCollector(Values values, Values weights) {
      this.values = new RowCursor(values);
      this.weights = new RowCursor(weights);
    }

    @Override
    public void collect(RowBlock block) {
      weightedSums.reserve(block.bucketLimit());
      weightSums.reserve(block.bucketLimit());
      boolean oneValueEach = values.read(block);
      if (weights.read(block) && oneValueEach) {
        addOneEach(block, values.numbers(), weights.numbers());
        return;
      }
      int[] docs = block.docs();
      int[] buckets = block.buckets();
      for (int row = 0; row < block.count(); row++) {
        int valueCount = values.advance(docs[row], buckets[row]);
        int weightCount = weights.advance(docs[row], buckets[row]);
        if (valueCount > 0 && weightCount > 1) {
          throw EngineException.illegalArgument(
              "Encountered more than one weight for a single document. Use a script to combine multiple weights-per-doc into a single value.");
        }
        for (int i = 0; i < valueCount && weightCount == 1; i++) {
          weightedSums.add(buckets[row], values.number(i) * weights.number(0));
          weightSums.add(buckets[row], weights.number(0));
        }
      }
    }

    private void addOneEach(RowBlock block, double[] numbers, double[] theirWeights) {
      if (block.soleBucket() >= 0) {
        weightedSums.addWeighted(
            block.soleBucket(), numbers, weightSums, theirWeights, block.count());
        return;
      }
      int[] buckets = block.buckets();
      for (int i = 0; i < block.count(); i++) {
        weightedSums.add(buckets[i], numbers[i] * theirWeights[i]);
        weightSums.add(buckets[i], theirWeights[i]);
      }
    }

    @Override
    public List<Totals> partials(int[] buckets) {
      return MetricUtil.each(
          buckets, bucket -> new Totals(weightedSums.get(bucket), weightSums.get(bucket)));
    }

    @Override
    public IntToDoubleFunction sortValues(List<String> path) {
      IntToDoubleFunction mean = bucket -> weightedSums.get(bucket) / weightSums.get(bucket);
      return MetricUtil.select(path, Map.of(MetricUtil.VALUE, mean));
    }
  }
}
