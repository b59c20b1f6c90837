package dev.shardlab.query.geo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.geo.DistanceType;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ColumnPlan;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.geo.Circle;
import org.apache.lucene.geo.GeoEncodingUtils;
import org.apache.lucene.util.FixedBitSet;

/** {@code geo_distance}. */
public record GeoDistanceQuery(GeoField field, GeoPoint center, double meters) implements Query {

  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          String distance = options.string("distance");
          if (distance == null) {
            throw clause.error("requires [distance] to be specified");
          }
          double meters = DistanceUnit.named(options.string("unit", "m")).parseToMeters(distance);
          if (!(meters > 0)) {
            throw EngineException.illegalArgument("distance must be greater than zero");
          }
          // The engines accept it, but always measure arcs.
          options.choice("distance_type", DistanceType.ARC);
          GeoField field = GeoField.parse(clause, options, Options.ILLEGAL_ARGUMENT);
          JsonNode center = options.required(field.path());
          if (center.propertyStream().anyMatch(part -> !GeoPoint.KEYS.contains(part.getKey()))) {
            throw clause.error("does not support " + center + " as a point");
          }
          return new GeoDistanceQuery(field, center(center), meters);
        });
  }

  /** The engines read [lat] and [lon] one by one here, and miss an absent one only on the shard. */
  private static GeoPoint center(JsonNode center) {
    for (String key :
        center.isObject() && !center.has("geohash") && !center.has("coordinates")
            ? List.of("lat", "lon")
            : List.<String>of()) {
      if (!center.has(key)) {
        throw EngineException.badRequest(
                "query_shard_exception", "[geo_distance] field [" + key + "] missing")
            .inQueryPhase();
      }
      if (center.get(key).isTextual() && Double.isNaN(center.get(key).asDouble(Double.NaN))) {
        throw EngineException.notANumber(center.get(key).asText());
      }
    }
    return GeoPoint.parse(center);
  }

  @Override
  public Stream<FieldRead> reads() {
    return field.reads();
  }

  @Override
  public Plan plan(ShardContext context) {
    return field.plan(
        context,
        path -> new Within(path, validCenter(), meters),
        path ->
            ShapePlan.intersecting(
                path, new Circle(validCenter().lat(), validCenter().lon(), meters)));
  }

  private GeoPoint validCenter() {
    return field.validation().apply(center).normalized();
  }

  private record Within(String path, GeoPoint center, double meters) implements ColumnPlan {
    @Override
    public FixedBitSet docs(FieldData data) {
      var circle = GeoEncodingUtils.createDistancePredicate(center.lat(), center.lon(), meters);
      return data.column()
          .matching(point -> circle.test((int) (point >> Integer.SIZE), (int) point));
    }
  }
}
