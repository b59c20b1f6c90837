package dev.shardlab.geo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.Locale;

/** Reads the six ways to write a point. */
final class PointParser {

  private PointParser() {}

  static GeoPoint parse(JsonNode point, boolean ignoreZValue) {
    if (point.isTextual()) {
      return parse(point.asText(), ignoreZValue);
    }
    if (point.isArray()) {
      return fromArray(point, ignoreZValue);
    }
    if (point.isObject()) {
      return fromObject(point, ignoreZValue);
    }
    throw refusal("geo_point expected");
  }

  static GeoPoint parse(String text, boolean ignoreZValue) {
    String lower = text.toLowerCase(Locale.ROOT).trim();
    if (lower.contains("point")) {
      int open = lower.indexOf('(');
      if (open < 0 || !lower.substring(0, open).trim().equals("point") || !lower.endsWith(")")) {
        throw refusal("Invalid WKT format");
      }
      List<String> parts =
          List.of(lower.substring(open + 1, lower.length() - 1).trim().split("\\s+"));
      checkDimensions(parts, ignoreZValue);
      return new GeoPoint(number(parts.get(1), "latitude"), number(parts.get(0), "longitude"));
    }
    if (text.contains(",")) {
      List<String> parts = List.of(text.split(","));
      checkDimensions(parts, ignoreZValue);
      return new GeoPoint(number(parts.get(0), "latitude"), number(parts.get(1), "longitude"));
    }
    return Geohash.cell(text).bottomLeft();
  }

  private static GeoPoint fromArray(JsonNode array, boolean ignoreZValue) {
    if (!array.valueStream().allMatch(JsonNode::isNumber)) {
      throw refusal("numeric value expected");
    }
    checkDimensions(array.valueStream().toList(), ignoreZValue);
    return new GeoPoint(array.get(1).asDouble(), array.get(0).asDouble());
  }

  private static GeoPoint fromObject(JsonNode object, boolean ignoreZValue) {
    boolean knownKeys =
        object.propertyStream().allMatch(entry -> GeoPoint.KEYS.contains(entry.getKey()));
    if (knownKeys && object.size() == 1 && object.path("geohash").isTextual()) {
      return Geohash.cell(object.get("geohash").asText()).bottomLeft();
    }
    if (knownKeys && object.size() == 2 && object.has("type") && object.has("coordinates")) {
      if (!object.get("type").asText().equalsIgnoreCase("point")) {
        throw refusal("[type] for geo_point can only be 'Point'");
      }
      return fromArray(object.get("coordinates"), ignoreZValue);
    }
    if (!knownKeys || object.size() > 2) {
      throw refusal("field must be either [lat], [lon] or [geohash]");
    }
    for (String key : List.of("lat", "lon")) {
      if (!object.has(key)) {
        throw refusal("field [" + key + "] missing");
      }
    }
    return new GeoPoint(
        number(object.get("lat").asText(), "latitude"),
        number(object.get("lon").asText(), "longitude"));
  }

  private static void checkDimensions(List<?> coordinates, boolean ignoreZValue) {
    if (coordinates.size() < 2 || coordinates.size() > 3) {
      throw refusal("expected 2 or 3 coordinates but found: [" + coordinates.size() + "]");
    }
    if (coordinates.size() == 3 && !ignoreZValue) {
      throw refusal(
          "Exception parsing coordinates: found Z value [%s] but [ignore_z_value] parameter is [false]"
              .formatted(coordinates.get(2)));
    }
  }

  private static double number(String text, String name) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw refusal(name + " must be a number");
    }
  }

  static EngineException refusal(String reason) {
    return EngineException.badRequest("parse_exception", reason);
  }
}
