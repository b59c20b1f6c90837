package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Buckets of one width over numbers. A key is a bucket's lower end, as an encoded double. */
public record Histogram(
    ValuesSource source,
    double interval,
    double offset,
    Bounds extended,
    Bounds hard,
    HistogramLayout layout,
    Aggregations children)
    implements Aggregation<Labelled<ValueFormat>> {
  static final Set<ValueType> ACCEPTED =
      Set.of(ValueType.NUMBER, ValueType.DATE, ValueType.BOOLEAN, ValueType.RANGE);

  /** An end that was not given is NaN, which is neither above nor below anything. */
  public record Bounds(double min, double max) {
    static Bounds parse(Options options, String name) {
      Bounds bounds = options.object(name, ends -> new Bounds(end(ends, "min"), end(ends, "max")));
      if (bounds != null && bounds.max < bounds.min) {
        throw options.error(
            "max bound [" + bounds.max + "] must be greater than min bound [" + bounds.min + "]");
      }
      return bounds != null ? bounds : new Bounds(Double.NaN, Double.NaN);
    }

    private static double end(Options ends, String name) {
      double end = ends.number(name, Double.NaN);
      if (ends.has(name) && !Double.isFinite(end)) {
        throw ends.invalid(name, "a finite number");
      }
      return end;
    }
  }

  static Histogram parse(Options options, Definition definition) {
    Bounds extended = Bounds.parse(options, "extended_bounds");
    Bounds hard = Bounds.parse(options, "hard_bounds");
    if (extended.min < hard.min || extended.max > hard.max) {
      throw EngineException.illegalArgument("Extended bounds have to be inside hard bounds");
    }
    ValuesSource source = ValuesSource.parse(options, definition);
    double offset = options.number("offset", 0);
    if (!Double.isFinite(offset)) {
      throw options.invalid("offset", "a finite number");
    }
    HistogramLayout layout = HistogramLayout.parse(options, definition);
    return new Histogram(
        source, parseInterval(options), offset, extended, hard, layout, definition.children());
  }

  static double parseInterval(Options options) {
    if (!options.has("interval")) {
      throw options.missing("[interval] must be >0 for histogram aggregation");
    }
    double interval = options.number("interval", 0);
    if (!(interval > 0) || Double.isInfinite(interval)) {
      throw options.invalid("interval", "a number >0");
    }
    return interval;
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.NUMBER);
  }

  @Override
  public Collector<Labelled<ValueFormat>> collector(ShardContext shard, int owners) {
    Values values = source.bind(shard, ValueType.NUMBER, ACCEPTED);
    FieldType bound = RangeFieldCollector.boundType(shard, source, ValueType.NUMBER);
    Intervals intervals =
        new NumberIntervals(this, bound == null ? values.encoding() : bound.encoding());
    return Labelled.collector(
        HistogramCollector.of(shard, values, intervals, children, owners),
        values.format(),
        values.isMapped());
  }

  @Override
  public Labelled<ValueFormat> reduce(List<Labelled<ValueFormat>> partials, Reduction reduction) {
    return layout.reduce(partials, this::next, format -> extent(), children, reduction);
  }

  @Override
  public Result finish(Labelled<ValueFormat> reduced, Reduction reduction) {
    return layout.finish(
        "histogram",
        reduced.buckets(),
        new HistogramLayout.Axis(this::next, reduced.labels(), false),
        extent(),
        children,
        reduction);
  }

  /** How many intervals from the offset a value's bucket starts. */
  private double position(double value) {
    return Math.floor((value - offset) / interval);
  }

  private long key(double position) {
    return Encoding.encodeDouble(position * interval + offset);
  }

  /** Aims at the middle of the next bucket, since adding the interval can fall just short. */
  private long next(long key) {
    return key(position(Encoding.DOUBLE.toDouble(key) + interval + interval / 2));
  }

  private record NumberIntervals(Histogram histogram, Encoding encoding) implements Intervals {
    @Override
    public long key(long value) {
      return histogram.key(position(value));
    }

    @Override
    public long lastAlike(long value, long max) {
      double position = position(value);
      return RangeTable.lastPassing(value, max, other -> !(position(other) > position));
    }

    @Override
    public double bucketsBetween(long min, long max) {
      return position(max) - position(min);
    }

    /** The engines leave the offset out of this test. */
    @Override
    public boolean allows(long key) {
      double start =
          Math.rint((Encoding.DOUBLE.toDouble(key) - histogram.offset) / histogram.interval)
              * histogram.interval;
      return !(start < histogram.hard.min || start > histogram.hard.max);
    }

    @Override
    public LongStream keysOver(long lower, long upper) {
      Bounds hard = histogram.hard;
      double first =
          encoding.toDouble(lower) < hard.min ? histogram.position(hard.min) : position(lower);
      double last =
          encoding.toDouble(upper) > hard.max ? histogram.position(hard.max) : position(upper);
      return DoubleStream.iterate(first, at -> at <= last, at -> at + 1).mapToLong(histogram::key);
    }

    private double position(long value) {
      return histogram.position(encoding.toDouble(value));
    }
  }

  private HistogramLayout.Extent extent() {
    return new HistogramLayout.Extent(
        Double.isNaN(extended.min) ? Long.MAX_VALUE : key(position(extended.min)),
        Double.isNaN(extended.max) ? Long.MIN_VALUE : Encoding.encodeDouble(extended.max + 0.0));
  }
}
