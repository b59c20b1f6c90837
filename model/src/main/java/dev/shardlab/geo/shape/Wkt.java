package dev.shardlab.geo.shape;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.geo.shape.Shape.Kind;
import dev.shardlab.json.Json;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Well-known text, which is read by turning it into GeoJSON. Lucene's parser lacks circles and
 * altitudes.
 */
final class Wkt {
  private static final Pattern TOKEN = Pattern.compile("[(),]|[^(),\\s]++");

  private final Matcher tokens;

  /** Empty at the end of the text. */
  private String next = "";

  private Wkt(String text) {
    tokens = TOKEN.matcher(text);
    take();
  }

  static Shape read(String text, GeoJsonReader checker) {
    Wkt reader = new Wkt(text);
    Kind kind = reader.kind();
    return EngineException.renamingPlain(
        Shape.ERROR,
        () -> {
          JsonNode shape = reader.shape(kind, 0);
          reader.expect("");
          return checker.shape(shape, 0);
        });
  }

  static String print(Shape shape) {
    JsonNode at = shape.coordinates();
    if (at.isEmpty() && shape.members().isEmpty()) {
      return shape.kind() + " EMPTY";
    }
    return switch (shape.kind()) {
      case POINT -> "POINT (" + print(at) + ")";
      case ENVELOPE ->
          "BBOX (%s, %s, %s, %s)"
              .formatted(at.at("/0/0"), at.at("/1/0"), at.at("/0/1"), at.at("/1/1"));
      case GEOMETRYCOLLECTION ->
          shape.members().stream()
              .map(Wkt::print)
              .collect(joining(",", "GEOMETRYCOLLECTION (", ")"));
      default -> shape.kind() + " " + print(at);
    };
  }

  private static String print(JsonNode nested) {
    if (nested.path(0).isNumber()) {
      return nested.valueStream().map(JsonNode::asText).collect(joining(" "));
    }
    return nested
        .valueStream()
        .map(Wkt::print)
        .collect(
            joining(nested.path(0).path(0).path(0).path(0).isMissingNode() ? ", " : ",", "(", ")"));
  }

  private Kind kind() {
    String name = take();
    return name.equalsIgnoreCase("bbox") ? Kind.ENVELOPE : Kind.named(name);
  }

  private JsonNode shape(Kind kind, int depth) {
    if (depth > Shape.MAX_DEPTH) {
      throw GeoJsonReader.tooDeep();
    }

    ObjectNode json = Json.object().put("type", kind.name());
    String key = kind == Kind.GEOMETRYCOLLECTION ? "geometries" : "coordinates";
    if (takeIf("empty")) {
      return json.set(key, Json.array());
    }
    return json.set(
        key,
        switch (kind) {
          case GEOMETRYCOLLECTION -> list(() -> shape(kind(), depth + 1));
          case POINT -> lonePoint();
          case MULTIPOINT -> list(() -> next.equals("(") ? lonePoint() : point());
          case ENVELOPE -> corners(list(this::point));
          case CIRCLE -> {
            ArrayNode numbers = lonePoint();
            json.set("radius", numbers.remove(2));
            yield numbers;
          }
          default -> nested(kind.depth);
        });
  }

  /** From the order west, east, north, south. */
  private static JsonNode corners(JsonNode edges) {
    if (edges.size() != 4) {
      throw EngineException.illegalArgument("a BBOX has four numbers");
    }
    ArrayNode corners = Json.array();
    corners.addArray().add(edges.at("/0/0")).add(edges.at("/2/0"));
    corners.addArray().add(edges.at("/1/0")).add(edges.at("/3/0"));
    return corners;
  }

  private JsonNode nested(int depth) {
    return depth == 0 ? point() : list(() -> nested(depth - 1));
  }

  private JsonNode list(Supplier<JsonNode> element) {
    ArrayNode list = Json.array();
    expect("(");
    do {
      list.add(element.get());
    } while (takeIf(","));
    expect(")");
    return list;
  }

  private ArrayNode lonePoint() {
    expect("(");
    ArrayNode point = point();
    expect(")");
    return point;
  }

  private ArrayNode point() {
    ArrayNode point = Json.array();
    do {
      try {
        point.add(Double.parseDouble(next));
      } catch (NumberFormatException e) {
        throw unexpected("a number");
      }
      take();
    } while (!next.equals(",") && !next.equals(")"));
    return point;
  }

  private String take() {
    String taken = next;
    next = tokens.find() ? tokens.group() : "";
    return taken;
  }

  private boolean takeIf(String token) {
    boolean found = next.equalsIgnoreCase(token);
    if (found) {
      take();
    }
    return found;
  }

  private void expect(String token) {
    if (!takeIf(token)) {
      throw unexpected(token.isEmpty() ? "the end" : "[" + token + "]");
    }
  }

  private EngineException unexpected(String expected) {
    return EngineException.illegalArgument(
        "malformed WKT: expected " + expected + " but found [" + next + "]");
  }
}
