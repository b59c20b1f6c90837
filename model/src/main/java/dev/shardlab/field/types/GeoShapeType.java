package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.geo.shape.Geometries;
import dev.shardlab.geo.shape.Orientation;
import dev.shardlab.geo.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code geo_shape}: a term for each triangle of a shape. */
final class GeoShapeType extends OpaqueType {
  private final Orientation orientation;
  private final boolean closesRings;
  private final boolean allowsAltitude;

  GeoShapeType(Parameters parameters) {
    super(parameters);
    for (String legacy :
        List.of(
            "tree", "tree_levels", "precision", "strategy", "distance_error_pct", "points_only")) {
      if (!parameters.peek(legacy).isMissingNode()) {
        throw EngineException.unsupported(
            "[" + legacy + "], of the prefix trees that once held shapes,");
      }
    }
    parameters.acceptCommon();
    parameters.acceptIgnoreMalformed();
    orientation =
        Orientation.named(
            parameters
                .get("orientation")
                .updatable()
                .explicit()
                .string("RIGHT", name -> Orientation.named(name).name()));
    closesRings = parameters.get("coerce").updatable().explicit().flag(false);
    allowsAltitude = parameters.get("ignore_z_value").updatable().explicit().flag(true);
    allow(Capability.SHAPES, Capability.ARRAY_VALUES);
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    // All of them first, so that a malformed part leaves nothing behind.
    Geometries.of(shape(value), orientation).stream()
        .flatMap(Geometries::triangles)
        .toList()
        .forEach(into::add);
  }

  @Override
  public void requireDocValues() {
    throw EngineException.unsupported(
        "sorting, scripting or aggregating on the shapes of [" + path() + "]");
  }

  @Override
  public Fetcher fetcher(@Nullable String format) {
    return "wkt".equals(format)
        ? value -> asWkt(value.tree(), shape(value))
        : super.fetcher("geojson".equals(format) ? null : format);
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    Shape shape = shape(value);
    return value.tree().isObject() ? value.tree() : shape.toGeoJson();
  }

  private static JsonNode asWkt(JsonNode written, Shape shape) {
    return written.isTextual() ? written : TextNode.valueOf(shape.toWkt());
  }

  private Shape shape(FieldValue value) {
    try {
      return Shape.parse(value.tree(), closesRings, allowsAltitude);
    } catch (EngineException e) {
      // Only a plain error leaves the document's own as the root cause.
      throw EngineException.illegalArgument(e.reason());
    }
  }
}
