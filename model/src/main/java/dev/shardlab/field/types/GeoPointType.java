package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.field.ValueType;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Json;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** {@code geo_point}: a latitude and a longitude, rounded to fit one long. */
final class GeoPointType extends FieldType {
  private final boolean ignoresZ;
  private final boolean wrapsCoordinates;

  GeoPointType(Parameters parameters) {
    super(parameters, ValueType.GEO_POINT, Encoding.GEO_POINT);
    parameters.acceptCommon();
    parameters.acceptIgnoreMalformed();
    parameters.acceptNullValue(
        value -> {
          GeoPoint point = GeoPoint.parse(value.tree()).validated();
          return Json.object().put("lat", point.lat()).put("lon", point.lon());
        });
    ignoresZ = parameters.get("ignore_z_value").updatable().explicit().flag(true);
    wrapsCoordinates = ignoresMalformed();
    parameters.acceptMetric();
    allow(Capability.ARRAY_VALUES);
    deny(Capability.FIELD_PATTERNS);
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    GeoPoint point = GeoPoint.parse(value.tree(), ignoresZ);
    boolean wraps = wrapsCoordinates && Double.isFinite(point.lat() + point.lon());
    into.add((wraps ? point.normalized() : point).validated().encode());
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    throw context.refusal(
        "Geometry fields do not support exact searching, use dedicated geometry queries instead: [%s]"
            .formatted(path()));
  }

  @Override
  public Distance distance(@Nullable JsonNode origin, LongSupplier nowMillis) {
    GeoPoint center = GeoPoint.parse(requireOrigin(origin));
    return new Distance(
        stored -> center.metersTo(GeoPoint.decodeLat(stored), GeoPoint.decodeLon(stored)),
        DistanceUnit.METERS::parseToMeters);
  }

  @Override
  public Distance featureDistance(JsonNode origin, LongSupplier nowMillis) {
    return distance(origin, nowMillis);
  }

  @Override
  public Fetcher fetcher(@Nullable String format) {
    if (!"wkt".equals(format)) {
      return super.fetcher("geojson".equals(format) ? null : format);
    }
    return value -> {
      GeoPoint point = GeoPoint.parse(value.tree());
      return TextNode.valueOf("POINT (" + point.lon() + " " + point.lat() + ")");
    };
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    GeoPoint point = GeoPoint.parse(value.tree());
    ObjectNode json = Json.object();
    json.putArray("coordinates").add(point.lon()).add(point.lat());
    return json.put("type", "Point");
  }

  @Override
  public ScriptView scriptView() {
    return new ScriptView(GeoPoint.class, (stored, terms) -> GeoPoint.decode(stored));
  }
}
