package dev.shardlab.geo.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.shape.Shape.Kind;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.List;

/**
 * Checks the GeoJSON of one shape, with the engines' additions: envelopes, circles and orientation.
 */
final class GeoJsonReader {
  private static final int FEWEST_IN_RING = 4;

  private final boolean closesRings;
  private final boolean allowsAltitude;
  private int points;

  GeoJsonReader(boolean closesRings, boolean allowsAltitude) {
    this.closesRings = closesRings;
    this.allowsAltitude = allowsAltitude;
  }

  Shape shape(JsonNode json, int depth) {
    if (depth > Shape.MAX_DEPTH) {
      throw tooDeep();
    } else if (!json.isObject()) {
      throw EngineException.badRequest(
          Shape.ERROR, "shape must be an object consisting of type and coordinates");
    }
    return read(json, depth);
  }

  static EngineException tooDeep() {
    return EngineException.illegalArgument(
        "collections of shapes may nest " + Shape.MAX_DEPTH + " levels deep");
  }

  /** Other members are allowed, as GeoJSON says. */
  private Shape read(JsonNode json, int depth) {
    Kind kind = Kind.named(member(json, "type").asText());
    if (kind == Kind.GEOMETRYCOLLECTION) {
      List<Shape> members =
          member(json, "geometries").valueStream().map(each -> shape(each, depth + 1)).toList();
      return new Shape(kind, Json.array(), 0, members, null);
    }
    JsonNode given = member(json, "coordinates");
    JsonNode coordinates =
        given.isArray() && given.isEmpty() ? given : nested(kind, given, kind.depth);
    double radius =
        kind == Kind.CIRCLE
            ? EngineException.renamingPlain(
                Options.X_CONTENT,
                () -> DistanceUnit.METERS.parseToMeters(member(json, "radius").asText()))
            : 0;
    return new Shape(
        kind,
        coordinates,
        radius,
        List.of(),
        json.has("orientation") ? Orientation.named(json.path("orientation").asText()) : null);
  }

  private static JsonNode member(JsonNode json, String name) {
    if (!json.hasNonNull(name)) {
      throw EngineException.badRequest(Shape.ERROR, "the shape has no [" + name + "]");
    }
    return json.get(name);
  }

  private JsonNode nested(Kind kind, JsonNode given, int depth) {
    if (!given.isArray()) {
      throw EngineException.illegalArgument(
          "the coordinates of a "
              + kind.geoJsonName
              + " must be arrays, "
              + (kind.depth + 1)
              + " deep");
    } else if (depth == 0) {
      return point(given);
    }
    ArrayNode list = Json.array();
    given.forEach(element -> list.add(nested(kind, element, depth - 1)));
    if (depth == 1) {
      checkPoints(kind, list);
    } else if (list.isEmpty()) {
      throw EngineException.illegalArgument("a polygon needs a ring");
    }
    return list;
  }

  private void checkPoints(Kind kind, ArrayNode list) {
    switch (kind) {
      case LINESTRING, MULTILINESTRING ->
          require(list.size() >= 2, "at least two points in the line is required");
      case ENVELOPE -> {
        require(list.size() == 2, "an envelope has exactly two points");
        require(
            list.get(0).get(1).asDouble() >= list.get(1).get(1).asDouble(),
            "max y cannot be less than min y");
      }
      case POLYGON, MULTIPOLYGON -> {
        if (closesRings && list.size() > 1 && !isClosed(list)) {
          list.add(list.get(0));
        }
        require(list.size() >= FEWEST_IN_RING, "a ring needs at least four points");
        require(
            isClosed(list),
            "first and last points of the linear ring must be the same (it must close itself)");
      }
      default -> {}
    }
  }

  private static boolean isClosed(JsonNode ring) {
    return ring.get(0).equals(ring.get(ring.size() - 1));
  }

  private JsonNode point(JsonNode given) {
    require(
        ++points <= Shape.MAX_POINTS, "a shape may have at most " + Shape.MAX_POINTS + " points");
    require(given.size() == 2 || given.size() == 3, "a point has two or three coordinates");
    require(given.size() == 2 || allowsAltitude, "found Z value but [ignore_z_value] is [false]");
    ArrayNode point = Json.array();
    for (JsonNode number : given) {
      require(
          number.isNumber() && Double.isFinite(number.asDouble()),
          "geo coordinates must be numbers");
      point.add(number.asDouble());
    }
    return point;
  }

  private static void require(boolean holds, String reason) {
    if (!holds) {
      throw EngineException.illegalArgument(reason);
    }
  }
}
