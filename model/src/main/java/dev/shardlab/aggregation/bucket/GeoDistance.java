package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.values.MemoizedFunction;
import dev.shardlab.aggregation.values.OptionValues;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.geo.DistanceType;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A bucket for each ring around a point. */
public record GeoDistance(
    ValuesSource source,
    GeoPoint origin,
    DistanceUnit unit,
    DistanceType distanceType,
    List<NumberRange> rings,
    boolean keyed,
    Aggregations children)
    implements RangeBuckets {
  static GeoDistance parse(Options options, Definition definition) {
    ValuesSource source = ValuesSource.parse(options, definition);
    List<JsonNode> origins =
        Stream.of("origin", "center", "point", "por")
            .map(options::node)
            .filter(Objects::nonNull)
            .toList();
    DistanceUnit unit =
        Objects.requireNonNullElse(
            OptionValues.parsed(options, "unit", DistanceUnit::named), DistanceUnit.METERS);
    DistanceType distanceType = options.choice("distance_type", DistanceType.ARC);
    boolean keyed = options.flag("keyed", false);
    List<NumberRange> rings = RangeBuckets.parseRanges(options, Options.PARSING, GeoDistance::ring);
    if (definition.engine().has(BucketTraits.SORTS_DISTANCE_RANGES)) {
      rings = rings.stream().sorted(NumberRange.ORDER).toList();
    }
    if (origins.isEmpty()) {
      throw options.missing("Aggregation [" + definition.name() + "] must define an [origin].");
    }
    return new GeoDistance(
        source, origin(origins.get(0)), unit, distanceType, rings, keyed, definition.children());
  }

  private static GeoPoint origin(JsonNode point) {
    try {
      return GeoPoint.parse(point);
    } catch (EngineException e) {
      throw point.isObject() ? EngineException.parsing("[origin] " + e.reason()) : e;
    }
  }

  private static NumberRange ring(Options range) {
    double from = range.number("from", 0);
    double to = range.number("to", Double.POSITIVE_INFINITY);
    String name = (from == 0 ? "*" : from) + "-" + (Double.isInfinite(to) ? "*" : to);
    return new NumberRange(range.string("key", name), from, to);
  }

  @Override
  public String type() {
    return "geo_distance";
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.GEO);
  }

  @Override
  public Collector<Labelled<List<Label>>> collector(ShardContext shard, int owners) {
    Values values = source.bind(shard, ValueType.GEO_POINT, Set.of(ValueType.GEO_POINT));
    RangeLayer.Span domain =
        new RangeLayer.Span(Encoding.encodeDouble(0), Encoding.encodeDouble(Double.NaN));
    List<RangeLayer.Span> spans =
        rings.stream().map(ring -> ring.span(Encoding.DOUBLE, domain)).toList();
    BucketCollector buckets = new BucketCollector(children, shard, owners, 0, rings.size() - 1);
    return Labelled.collector(
        RangeCollector.of(
            values,
            new MemoizedFunction(this::distanceTo)::apply,
            RangeLayer.assign(spans, domain, shard),
            buckets),
        rings.stream().map(ring -> ring.label(new ValueFormat.Raw())).toList(),
        true);
  }

  private long distanceTo(long point) {
    double meters =
        distanceType.meters(origin, GeoPoint.decodeLat(point), GeoPoint.decodeLon(point));
    return Encoding.encodeDouble(unit.fromMeters(meters));
  }
}
