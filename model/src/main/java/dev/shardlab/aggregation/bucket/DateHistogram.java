package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.RoundingOptions;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import dev.shardlab.time.Rounding;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Buckets of calendar or fixed intervals over dates. A key is a bucket's first millisecond. */
public record DateHistogram(
    ValuesSource source,
    Rounding rounding,
    Bounds extended,
    Bounds hard,
    HistogramLayout layout,
    Aggregations children)
    implements Aggregation<Labelled<DateHistogram.Scale>> {

  /** What needs the field's format, and so comes from a shard. */
  public record Scale(ValueFormat format, HistogramLayout.Extent extent) {}

  /** Each end is a count of milliseconds, a date in the field's format, or absent. */
  public record Bounds(String name, @Nullable JsonNode min, @Nullable JsonNode max) {
    static Bounds parse(Options options, String name) {
      Bounds bounds =
          options.object(name, ends -> new Bounds(name, end(ends, "min"), end(ends, "max")));
      return bounds != null ? bounds : new Bounds(name, null, null);
    }

    private static @Nullable JsonNode end(Options ends, String name) {
      JsonNode end = ends.node(name);
      if (end != null
          && !end.isTextual()
          && !(end.canConvertToExactIntegral() && end.canConvertToLong())) {
        throw ends.invalid(name, "a date or a whole number");
      }
      return end;
    }
  }

  /** Bounds that have been read and rounded. */
  private record Keys(@Nullable Long min, @Nullable Long max) {}

  static DateHistogram parse(Options options, Definition definition) {
    ValuesSource source = ValuesSource.parseZoned(options, definition);
    Bounds extended = Bounds.parse(options, "extended_bounds");
    Bounds hard = Bounds.parse(options, "hard_bounds");
    HistogramLayout layout = HistogramLayout.parse(options, definition);
    Rounding rounding = RoundingOptions.parse(options, definition.engine(), source.zone());
    return new DateHistogram(source, rounding, extended, hard, layout, definition.children());
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.DATE);
  }

  @Override
  public Collector<Labelled<Scale>> collector(ShardContext shard, int owners) {
    Values values = source.bind(shard, ValueType.DATE, Histogram.ACCEPTED);
    FieldType bound = RangeFieldCollector.boundType(shard, source, ValueType.DATE);
    Keys wanted = resolve(extended, values.format(), shard);
    Keys allowed = resolve(hard, values.format(), shard);
    if (isAbove(allowed.min, wanted.min) || isAbove(wanted.max, allowed.max)) {
      throw EngineException.illegalArgument("Extended bounds have to be inside hard bounds");
    }
    Intervals intervals =
        new DateIntervals(
            rounding,
            bound == null ? values.encoding() : Encoding.LONG,
            Objects.requireNonNullElse(allowed.min, Long.MIN_VALUE),
            Objects.requireNonNullElse(allowed.max, Long.MAX_VALUE));
    HistogramLayout.Extent extent =
        new HistogramLayout.Extent(
            wanted.min == null ? Long.MAX_VALUE : wanted.min + rounding.offsetMillis(),
            wanted.max == null ? Long.MIN_VALUE : wanted.max + rounding.offsetMillis());
    return Labelled.collector(
        HistogramCollector.of(shard, values, intervals, children, owners),
        new Scale(values.format(), extent),
        values.isMapped());
  }

  @Override
  public Labelled<Scale> reduce(List<Labelled<Scale>> partials, Reduction reduction) {
    return layout.reduce(partials, rounding::next, Scale::extent, children, reduction);
  }

  @Override
  public Result finish(Labelled<Scale> reduced, Reduction reduction) {
    Scale scale = reduced.labels();
    long again =
        reduction.isInGap()
                && !reduction.exact()
                && reduction.engine().has(BucketTraits.DOUBLE_OFFSET_IN_GAPS)
            ? rounding.offsetMillis()
            : 0;
    return layout.finish(
        "date_histogram",
        reduced.buckets(),
        new HistogramLayout.Axis(
            again == 0
                ? rounding::next
                : key -> Math.max(key + 1, rounding.next(rounding.round(key - again)) + again),
            scale.format,
            true),
        scale.extent,
        children,
        reduction);
  }

  /** The engines round bounds without the offset. */
  private Keys resolve(Bounds bounds, ValueFormat format, ShardContext shard) {
    Long min = millis(bounds.min, format, shard);
    Long max = millis(bounds.max, format, shard);
    if (isAbove(min, max)) {
      throw EngineException.illegalArgument(
          "[%s.min][%s] cannot be greater than [%s.max][%s]"
              .formatted(bounds.name, min, bounds.name, max));
    }
    Rounding plain = rounding.withoutOffset();
    return new Keys(min == null ? null : plain.round(min), max == null ? null : plain.round(max));
  }

  private static @Nullable Long millis(
      @Nullable JsonNode end, ValueFormat format, ShardContext shard) {
    if (end == null) {
      return null;
    }
    return end.isTextual() ? format.parseLong(end.asText(), false, shard::nowMillis) : end.asLong();
  }

  private static boolean isAbove(@Nullable Long left, @Nullable Long right) {
    return left != null && right != null && left > right;
  }
}
