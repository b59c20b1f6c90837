package dev.shardlab.aggregation.metric;

import com.carrotsearch.hppc.LongHashSet;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import dev.shardlab.sketch.Distinct;
import dev.shardlab.sketch.HyperLogLog;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;

/** The number of different values, as HyperLogLog++ estimates it. The truth counts them. */
public record Cardinality(ValuesSource source, int precision) implements Aggregation<Distinct> {
  static Cardinality parse(Options options, Definition definition) {
    MetricUtil.refuseNull(options, "precision_threshold");
    long threshold = options.wholeNumber("precision_threshold", 0);
    MetricUtil.requireNotNegative(options, "precisionThreshold", threshold, definition);
    int precision =
        options.has("precision_threshold")
            ? HyperLogLog.precisionFor(threshold)
            : HyperLogLog.DEFAULT_PRECISION;
    options.node("rehash"); // Has had no effect since Elasticsearch 2.
    checkHint(options, definition.engine());
    return new Cardinality(MetricUtil.unformattedSource(options, definition), precision);
  }

  /** A hint chooses among collectors that all give the same estimate. */
  private static void checkHint(Options options, Engine engine) {
    List<String> hints;
    if (engine.has(MetricTraits.TWO_CARDINALITY_HINTS)) {
      hints = List.of("direct", "ordinals");
    } else if (engine.has(MetricTraits.FIVE_CARDINALITY_HINTS)) {
      hints =
          List.of(
              "direct",
              "global_ordinals",
              "segment_ordinals",
              "save_memory_heuristic",
              "save_time_heuristic");
    } else {
      return;
    }
    String hint = options.string("execution_hint", "direct");
    if (!hints.contains(hint.toLowerCase(Locale.ROOT))) {
      throw EngineException.illegalArgument(
          "Unknown execution_hint: [" + hint + "], expected any of " + hints);
    }
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.GROUP);
  }

  @Override
  public Collector<Distinct> collector(ShardContext shard, int buckets) {
    Values values = source.bind(shard, ValueType.STRING, ValueType.ANY);
    if (shard.exact()) {
      return withShortcut(new ExactCounter(values), shard, buckets);
    }
    ValueHashes hashes =
        new ValueHashes(
            values, source.field() == null ? null : shard.reader().field(source.field()), shard);
    SketchCounter counter = new SketchCounter(values, hashes, precision);
    return new DocHashes(
        withShortcut(counter, shard, buckets), values, hashes.asDoubles(), counter::addCodes);
  }

  private static Collector<Distinct> withShortcut(
      DistinctCollector plain, ShardContext shard, int buckets) {
    return buckets == 1 && shard.shortcuts().allows(Shortcut.DISTINCT_VALUES, true)
        ? new DistinctValues(plain, shard.shortcuts())
        : plain;
  }

  @Override
  public Distinct reduce(List<Distinct> partials, Reduction reduction) {
    return Distinct.union(partials);
  }

  @Override
  public Result finish(Distinct distinct, Reduction reduction) {
    long count = distinct.count();
    Result.Metric shown = MetricUtil.count("cardinality", count);
    return new Result.Metric(shown.type(), shown.body(), shown.values(), distinct);
  }

  @Override
  public boolean isHeavy() {
    return true;
  }

  private static final class SketchCounter extends DistinctCollector {
    private final ValueHashes hashes;
    private final PerBucket<HyperLogLog> sketches;

    SketchCounter(Values values, ValueHashes hashes, int precision) {
      super(values);
      this.hashes = hashes;
      this.sketches = new PerBucket<>(() -> new HyperLogLog(precision));
    }

    @Override
    public void add(RowBlock rows, long[] values) {
      addCodes(rows, hashes.codes(values, rows.count()));
    }

    void addCodes(RowBlock rows, int[] codes) {
      if (rows.soleBucket() >= 0) {
        sketches.getOrCreate(rows.soleBucket()).addAll(codes, rows.count());
        return;
      }
      int[] buckets = rows.buckets();
      for (int i = 0, count = rows.count(); i < count; i++) {
        sketches.getOrCreate(buckets[i]).add(codes[i]);
      }
    }

    @Override
    public Distinct result(int bucket) {
      return sketches.getOrCreate(bucket).result();
    }
  }

  private static final class ExactCounter extends DistinctCollector {

    private final PerBucket<LongHashSet> seen = new PerBucket<>(LongHashSet::new);

    ExactCounter(Values values) {
      super(values);
    }

    @Override
    public void add(RowBlock rows, long[] values) {
      int[] buckets = rows.buckets();
      for (int i = 0; i < rows.count(); i++) {
        seen.getOrCreate(buckets[i]).add(values[i]);
      }
    }

    @Override
    public Distinct result(int bucket) {
      long[] distinct = seen.getOrCreate(bucket).toArray();
      Arrays.sort(distinct);
      Encoding encoding = values.encoding();
      return encoding.hasDictionary()
          ? new Distinct.Exact(new long[0], termsOf(distinct))
          : new Distinct.Exact(
              Arrays.stream(distinct).map(value -> identity(value, encoding)).toArray(),
              Dictionary.EMPTY);
    }

    /** Ordinals ascend with their terms. The numbers of a script's terms do not. */
    private Dictionary termsOf(long[] ascending) {
      if (values.dictionary() != null) {
        return Dictionary.of(ascending.length, i -> values.term(ascending[i]));
      }
      List<BytesRef> terms =
          Arrays.stream(ascending)
              .mapToObj(values::term)
              .map(BytesRef::deepCopyOf)
              .sorted()
              .distinct()
              .toList();
      return Dictionary.of(terms.size(), terms::get);
    }

    /** The same for equal numbers, even if one index maps them as longs and another as doubles. */
    private static long identity(long value, Encoding encoding) {
      if (!encoding.isFloatingPoint()) {
        return encoding.equals(Encoding.UNSIGNED_LONG) ? value ^ Long.MIN_VALUE : value;
      }
      double number = encoding.toDouble(value);
      boolean whole = number == Math.rint(number) && Math.abs(number) < Sums.EXACT_LIMIT;
      return whole ? (long) number : Double.doubleToLongBits(number);
    }
  }
}
