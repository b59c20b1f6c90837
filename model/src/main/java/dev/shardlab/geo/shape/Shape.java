package dev.shardlab.geo.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A shape, as it was written.
 *
 * @param coordinates arrays nested as in GeoJSON; a circle has its center, and a collection none
 * @param radiusMeters of a circle
 * @param members of a collection
 * @param orientation of a polygon that states its own
 */
public record Shape(
    Kind kind,
    JsonNode coordinates,
    double radiusMeters,
    List<Shape> members,
    @Nullable Orientation orientation) {
  static final String ERROR = "parse_exception";
  static final int MAX_POINTS = 100_000;
  static final int MAX_DEPTH = 20;

  public enum Kind {
    POINT("Point", 0),
    MULTIPOINT("MultiPoint", 1),
    LINESTRING("LineString", 1),
    MULTILINESTRING("MultiLineString", 2),
    POLYGON("Polygon", 2),
    MULTIPOLYGON("MultiPolygon", 3),
    ENVELOPE("Envelope", 1),
    CIRCLE("Circle", 0),
    GEOMETRYCOLLECTION("GeometryCollection", 0);

    final String geoJsonName;

    /** How many arrays lie around a point. */
    final int depth;

    Kind(String geoJsonName, int depth) {
      this.geoJsonName = geoJsonName;
      this.depth = depth;
    }

    static Kind named(String name) {
      return Arrays.stream(values())
          .filter(kind -> kind.name().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow(() -> EngineException.illegalArgument("unknown shape type [" + name + "]"));
    }
  }

  /**
   * Reads GeoJSON, or a string of WKT.
   *
   * @param closesRings whether a ring may leave out its last point
   */
  public static Shape parse(JsonNode json, boolean closesRings, boolean allowsAltitude) {
    GeoJsonReader reader = new GeoJsonReader(closesRings, allowsAltitude);
    return json.isTextual() ? Wkt.read(json.asText(), reader) : reader.shape(json, 0);
  }

  /** Itself, or for a collection the shapes in it. */
  public Stream<Shape> parts() {
    return kind == Kind.GEOMETRYCOLLECTION
        ? members.stream().flatMap(Shape::parts)
        : Stream.of(this);
  }

  public ObjectNode toGeoJson() {
    ObjectNode json = Json.object().put("type", kind.geoJsonName);
    return kind == Kind.GEOMETRYCOLLECTION
        ? json.set(
            "geometries", Json.array().addAll(members.stream().map(Shape::toGeoJson).toList()))
        : json.set("coordinates", coordinates);
  }

  public String toWkt() {
    return Wkt.print(this);
  }
}
