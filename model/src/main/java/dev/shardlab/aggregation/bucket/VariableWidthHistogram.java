package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.OptionValues;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Buckets where the numbers cluster. Shards cluster in one pass, so the order of documents matters.
 */
public record VariableWidthHistogram(
    ValuesSource source, int target, int shardSize, int initialBuffer, Aggregations children)
    implements Aggregation<VariableWidthHistogram.Bands> {

  private static final int MAX_BUCKETS = 65_535;

  /** One bucket. */
  public record Band(double min, double centroid, double max, long docCount, Partials children) {}

  /** The buckets by ascending centroid. */
  public record Bands(List<Band> bands, ValueFormat format) {}

  static VariableWidthHistogram parse(Options options, Definition definition) {
    int target = OptionValues.positive(options, "buckets", 10);
    if (target > MAX_BUCKETS) {
      throw EngineException.illegalArgument("buckets must be less than " + MAX_BUCKETS);
    }
    int shardSize = options.integer("shard_size", target * 50);
    if (shardSize <= 1) {
      throw options.invalid("shard_size", "a number greater than 1");
    }
    int initialBuffer =
        OptionValues.positive(options, "initial_buffer", (int) Math.min(10L * shardSize, 50_000));
    if (initialBuffer < target) {
      throw EngineException.illegalArgument(
          "initial_buffer must be at least buckets but was [%s<%s] for [%s]"
              .formatted(initialBuffer, target, definition.name()));
    }
    if (shardSize * 3L / 4 < target) {
      throw EngineException.illegalArgument(
          "3/4 of shard_size must be at least buckets but was [%s<%s] for [%s]"
              .formatted(shardSize * 3L / 4, target, definition.name()));
    }
    if (!definition.hasOneOwner()) {
      throw EngineException.illegalArgument(
          "[variable_width_histogram] cannot be nested inside an aggregation that collects more than a single bucket.");
    }
    return new VariableWidthHistogram(
        ValuesSource.parse(options, definition),
        target,
        shardSize,
        initialBuffer,
        definition.children());
  }

  @Override
  public boolean defersChildren(ShardContext shard) {
    return true;
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.NUMBER);
  }

  @Override
  public Collector<Bands> collector(ShardContext shard, int owners) {
    return new VariableWidthCollector(this, shard, owners);
  }

  @Override
  public Bands reduce(List<Bands> partials, Reduction reduction) {
    List<Band> all =
        partials.stream()
            .flatMap(partial -> partial.bands.stream())
            .sorted(Comparator.comparingDouble(Band::centroid))
            .toList();
    Reduction early = reduction.earlyRound();
    List<Band> bands = join(all, startsOfRuns(all, Band::centroid), early, true);
    if (reduction.isFinal() || !reduction.exact()) {
      double[] centroids = bands.stream().mapToDouble(Band::centroid).toArray();
      bands =
          join(
              bands,
              ClusterMerger.starts(
                  centroids, bands.stream().mapToLong(Band::docCount).toArray(), target),
              early,
              false);
    }
    if (reduction.isFinal()) {
      bands = join(bands, startsOfRuns(bands, Band::min), reduction, reduction.exact());
    }
    return new Bands(bands, partials.get(0).format);
  }

  /** Where neighbours overlap, they are shown to meet halfway. */
  @Override
  public Result finish(Bands reduced, Reduction reduction) {
    List<Band> bands = reduced.bands;
    reduction.countBuckets(bands.size());
    List<Bucket> buckets = new ArrayList<>();
    double min = bands.isEmpty() ? 0 : bands.get(0).min;
    for (int i = 0; i < bands.size(); i++) {
      Band band = bands.get(i);
      double nextMin = i + 1 < bands.size() ? bands.get(i + 1).min : band.max;
      double max = nextMin < band.max ? (band.max + nextMin) / 2 : band.max;
      ObjectNode fields = Json.object();
      show(fields, "min", min, reduced.format);
      show(fields, "key", band.centroid, reduced.format);
      show(fields, "max", max, reduced.format);
      buckets.add(
          new Bucket(
              band.centroid,
              reduced.format.format(band.centroid),
              band.docCount,
              fields,
              children.finish(band.children, reduction)));
      min = Math.max(max, nextMin);
    }
    return new Result.Buckets("variable_width_histogram", Json.object(), buckets, false);
  }

  private static void show(ObjectNode fields, String name, double value, ValueFormat format) {
    fields.put(name, value);
    if (!format.isRaw()) {
      fields.put(name + "_as_string", format.format(value));
    }
  }

  private static int[] startsOfRuns(List<Band> bands, ToDoubleFunction<Band> property) {
    return IntStream.range(0, bands.size())
        .filter(
            i ->
                i == 0
                    || property.applyAsDouble(bands.get(i))
                        != property.applyAsDouble(bands.get(i - 1)))
        .toArray();
  }

  private List<Band> join(
      List<Band> bands, int[] starts, Reduction reduction, boolean reducesLoneBands) {
    List<Band> joined = new ArrayList<>();
    for (int i = 0; i < starts.length; i++) {
      List<Band> run =
          bands.subList(starts[i], i + 1 < starts.length ? starts[i + 1] : bands.size());
      if (run.size() == 1 && !reducesLoneBands) {
        joined.add(run.get(0));
        continue;
      }
      double min = Double.POSITIVE_INFINITY;
      double max = Double.NEGATIVE_INFINITY;
      double sum = 0;
      long docCount = 0;
      for (int last = run.size() - 1; last >= 0; last--) {
        Band band = run.get(last);
        min = Math.min(min, band.min);
        max = Math.max(max, band.max);
        sum += band.centroid * band.docCount;
        docCount += band.docCount;
      }
      double centroid = min == max && reduction.exact() ? min : sum / docCount;
      joined.add(
          new Band(
              min,
              centroid,
              max,
              docCount,
              children.reduce(run.stream().map(Band::children).toList(), reduction)));
    }
    return joined;
  }
}
