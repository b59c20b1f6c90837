package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bucket for each range of numbers or, as {@code date_range}, of dates. Ranges may overlap. */
public record Range(
    boolean ofDates, ValuesSource source, List<Ends> ranges, boolean keyed, Aggregations children)
    implements RangeBuckets {
  /** A range as it was written. Text is read in the field's format. */
  public record Ends(@Nullable String key, @Nullable JsonNode from, @Nullable JsonNode to) {
    static Ends parse(Options range) {
      return new Ends(range.string("key"), end(range, "from"), end(range, "to"));
    }

    private static @Nullable JsonNode end(Options range, String name) {
      JsonNode end = range.node(name);
      if (end != null && !end.isNumber() && !end.isTextual()) {
        throw range.invalid(name, "a number or a string");
      }
      return end;
    }
  }

  static Range parse(Options options, Definition definition) {
    boolean ofDates = definition.type().equals("date_range");
    ValuesSource source =
        ofDates
            ? ValuesSource.parseZoned(options, definition)
            : ValuesSource.parse(options, definition);
    boolean keyed = options.flag("keyed", false);
    return new Range(
        ofDates,
        source,
        RangeBuckets.parseRanges(options, Ends::parse),
        keyed,
        definition.children());
  }

  @Override
  public String type() {
    return ofDates ? "date_range" : "range";
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(ofDates ? FieldRead.Use.DATE : FieldRead.Use.NUMBER);
  }

  @Override
  public Collector<Labelled<List<Label>>> collector(ShardContext shard, int owners) {
    Values values =
        source.bind(shard, ofDates ? ValueType.DATE : ValueType.NUMBER, ValueType.NUMERIC);
    List<NumberRange> sorted =
        ranges.stream()
            .map(
                range ->
                    new NumberRange(
                        range.key,
                        number(range.from, Double.NEGATIVE_INFINITY, values.format(), shard),
                        number(range.to, Double.POSITIVE_INFINITY, values.format(), shard)))
            .sorted(NumberRange.ORDER)
            .toList();
    RangeLayer.Span domain = new RangeLayer.Span(values.min(), values.max());
    DoubleUnaryOperator precision = precision(shard);
    List<RangeLayer.Span> spans =
        sorted.stream().map(range -> range.map(precision).span(values.encoding(), domain)).toList();
    BucketCollector buckets = new BucketCollector(children, shard, owners, 0, sorted.size() - 1);
    return Labelled.collector(
        RangeCollector.of(values, null, RangeLayer.assign(spans, domain, shard), buckets),
        sorted.stream().map(range -> range.label(values.format())).toList(),
        values.isMapped());
  }

  private double number(
      @Nullable JsonNode end, double open, ValueFormat format, ShardContext shard) {
    if (end == null) {
      return open;
    }
    if (end.isNumber() && !ofDates) {
      return end.asDouble();
    }
    return format.parseDouble(
        end.isNumber() ? Long.toString((long) end.asDouble()) : end.asText(),
        false,
        shard::nowMillis);
  }

  /** Gives an end as the engine compares it with the field's values. */
  private DoubleUnaryOperator precision(ShardContext shard) {
    Field field = source.field() == null || ofDates ? null : shard.reader().field(source.field());
    return end -> field == null || Double.isInfinite(end) ? end : field.type().bucketEnd(end);
  }
}
