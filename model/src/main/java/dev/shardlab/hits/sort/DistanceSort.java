package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.geo.DistanceType;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.geo.GeoValidation;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** {@code _geo_distance}. */
public record DistanceSort(
    String field,
    List<GeoPoint> origins,
    boolean descending,
    SortMode mode,
    DistanceUnit unit,
    DistanceType type,
    boolean ignoreUnmapped,
    @Nullable NestedSort nested)
    implements SortKey {

  static DistanceSort parse(Options options, ParseContext context) {
    boolean descending = Sort.isDescending(options, false);
    SortMode mode = SortMode.parse(options, descending);
    if (mode == SortMode.SUM) {
      throw EngineException.illegalArgument(
          "sort_mode [sum] isn't supported for sorting by geo distance");
    }
    DistanceUnit unit = DistanceUnit.named(options.string("unit", "m"));
    DistanceType type = options.choice("distance_type", DistanceType.ARC);
    boolean ignoreUnmapped = options.flag("ignore_unmapped", false);
    GeoValidation validation = options.choice("validation_method", GeoValidation.STRICT);
    NestedSort nested = NestedSort.parse(options, context);
    List<String> fields = options.unread();
    if (fields.isEmpty()) {
      throw EngineException.illegalArgument("Geo distance sorting needs at least one point.");
    } else if (fields.size() > 1) {
      throw options.error("takes one field besides its options, found " + fields);
    }
    JsonNode points = options.required(fields.get(0));
    boolean several = points.isArray() && !points.isEmpty() && !points.get(0).isNumber();
    List<GeoPoint> origins =
        (several ? points.valueStream() : Stream.of(points))
            .map(GeoPoint::parse)
            .map(validation::apply)
            .toList();
    // The engines leave the simplest sort to Lucene, which only measures arcs.
    boolean simplest =
        !descending
            && mode == SortMode.MIN
            && unit == DistanceUnit.METERS
            && origins.size() == 1
            && nested == null;
    return new DistanceSort(
        fields.get(0),
        origins,
        descending,
        mode,
        unit,
        simplest ? DistanceType.ARC : type,
        ignoreUnmapped,
        nested);
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(
        Stream.of(FieldRead.filter(field, FieldRead.Use.GEO).optionalIf(ignoreUnmapped)),
        Stream.ofNullable(nested).flatMap(NestedSort::reads));
  }

  @Override
  public KeyReader bind(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null ? !ignoreUnmapped : mapped.type().valueType() != ValueType.GEO_POINT) {
      throw EngineException.illegalArgument(
          "failed to find a geo_point field [" + field + "] for geo distance based sort");
    }
    FieldReader reader = new FieldReader(context, mapped, nested);
    return new DoubleKeyReader() {
      private long[] distances = {};

      @Override
      public double real(int segment, int doc) {
        int count = reader.read(segment, doc) * origins.size();
        distances = ArrayUtil.growNoCopy(distances, count);
        for (int i = 0; i < count; i++) {
          long point = reader.values()[i / origins.size()];
          GeoPoint origin = origins.get(i % origins.size());
          double meters = type.meters(origin, GeoPoint.decodeLat(point), GeoPoint.decodeLon(point));
          distances[i] = Encoding.encodeDouble(unit.fromMeters(meters));
        }
        Arrays.sort(distances, 0, count);
        return count == 0 ? Double.POSITIVE_INFINITY : mode.of(distances, count, Encoding.DOUBLE);
      }
    };
  }
}
