package dev.shardlab.aggregation.metric;

import com.carrotsearch.hppc.CharLongHashMap;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.cursors.IntIntCursor;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.Sampling;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code string_stats}: the lengths of strings, and the Shannon entropy of their characters. */
public record StringStats(ValuesSource source, boolean showDistribution)
    implements Aggregation<StringStats.Totals> {
  private static final List<String> NAMES =
      List.of("count", "min_length", "max_length", "avg_length", "entropy");

  /**
   * Lengths and characters are in UTF-16 units.
   *
   * @param characters the distinct ones, in order, with how often each came in {@code occurrences}
   */
  public record Totals(
      long count, int minLength, int maxLength, char[] characters, long[] occurrences) {
    long length() {
      return Arrays.stream(occurrences).sum();
    }

    Map<String, Double> values(Sampling sampling) {
      double length = (double) length();
      double entropy =
          -Arrays.stream(occurrences)
                  .mapToDouble(times -> times / length)
                  .map(share -> share * Math.log(share))
                  .sum()
              / Math.log(2);
      return MetricUtil.named(
          NAMES,
          (double) sampling.scaleUp(count),
          count == 0 ? Double.NaN : minLength,
          count == 0 ? Double.NaN : maxLength,
          length / count,
          entropy + 0.0);
    }
  }

  static StringStats parse(Options options, Definition definition) {
    definition.requireEngineWith(MetricTraits.ANALYTICS_METRICS, "Elasticsearch");
    boolean showDistribution = options.flag("show_distribution", false);
    return new StringStats(MetricUtil.unformattedSource(options, definition), showDistribution);
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.GROUP);
  }

  @Override
  public boolean isHeavy() {
    return true;
  }

  @Override
  public Collector<Totals> collector(ShardContext shard, int buckets) {
    return new StringStatsCollector(
        source.bind(shard, ValueType.STRING, Set.of(ValueType.STRING)), shard.budget());
  }

  @Override
  public Totals reduce(List<Totals> partials, Reduction reduction) {
    Tally tally = new Tally();
    partials.forEach(tally::add);
    return tally.totals();
  }

  @Override
  public Result finish(Totals totals, Reduction reduction) {
    Map<String, Double> values = totals.values(reduction.sampling());
    boolean any = totals.count() > 0;
    ObjectNode body =
        Json.object()
            .put("count", reduction.sampling().scaleUp(totals.count()))
            .put("min_length", any ? Integer.valueOf(totals.minLength()) : null)
            .put("max_length", any ? Integer.valueOf(totals.maxLength()) : null)
            .put("avg_length", any ? values.get("avg_length") : null)
            .put("entropy", values.get("entropy"));
    if (showDistribution) {
      long[] occurrences = totals.occurrences();
      double length = (double) totals.length();
      ObjectNode shares = body.putObject("distribution");
      IntStream.range(0, occurrences.length)
          .boxed()
          .sorted(Comparator.comparingLong(i -> -occurrences[i]))
          .forEach(
              i -> shares.put(String.valueOf(totals.characters()[i]), occurrences[i] / length));
    }
    return new Result.Metric("string_stats", body, values);
  }

  private static final class Tally {
    private final CharLongHashMap occurrences = new CharLongHashMap();
    private long count;
    private int minLength = Integer.MAX_VALUE;
    private int maxLength;

    void add(String text, long times) {
      addLengths(times, text.length(), text.length());
      for (int i = 0; i < text.length(); i++) {
        occurrences.addTo(text.charAt(i), times);
      }
    }

    void add(Totals other) {
      addLengths(other.count(), other.minLength(), other.maxLength());
      for (int i = 0; i < other.occurrences().length; i++) {
        occurrences.addTo(other.characters()[i], other.occurrences()[i]);
      }
    }

    Totals totals() {
      char[] characters = occurrences.keys().toArray();
      Arrays.sort(characters);
      long[] times = new long[characters.length];
      Arrays.setAll(times, i -> occurrences.get(characters[i]));
      return new Totals(count, minLength, maxLength, characters, times);
    }

    private void addLengths(long strings, int shortest, int longest) {
      count += strings;
      minLength = Math.min(minLength, shortest);
      maxLength = Math.max(maxLength, longest);
    }
  }

  /**
   * Counts each bucket's terms, so that a term's characters are read once however often it came.
   */
  private static final class StringStatsCollector implements Collector<Totals> {
    /** A slot of a hash table that is about to double. */
    private static final int BYTES_PER_TERM = 48;

    private final Values values;
    private final SearchBudget budget;
    private final AllocationTracker memory;
    private final PerBucket<IntIntHashMap> termCounts = new PerBucket<>(IntIntHashMap::new);

    StringStatsCollector(Values values, SearchBudget budget) {
      this.values = values;
      this.budget = budget;
      this.memory = new AllocationTracker(budget.breaker());
    }

    @Override
    public void collect(RowBlock block) {
      RowBlock rows = values.read(block);
      long[] terms = values.longs();
      int[] buckets = rows.buckets();
      long added = 0;
      for (int i = 0; i < rows.count(); i++) {
        added += termCounts.getOrCreate(buckets[i]).addTo((int) terms[i], 1) == 1 ? 1 : 0;
      }
      memory.add(added * BYTES_PER_TERM);
    }

    @Override
    public List<Totals> partials(int[] buckets) {
      return MetricUtil.each(buckets, this::totals);
    }

    @Override
    public IntToDoubleFunction sortValues(List<String> path) {
      MetricUtil.select(path, new Tally().totals().values(Sampling.NONE));
      return MetricUtil.remembered(
          bucket -> MetricUtil.select(path, totals(bucket).values(Sampling.NONE)));
    }

    private Totals totals(int bucket) {
      Tally tally = new Tally();
      for (IntIntCursor term : termCounts.getOrCreate(bucket)) {
        budget.step();
        tally.add(values.term(term.key).utf8ToString(), term.value);
      }
      return tally.totals();
    }
  }
}
