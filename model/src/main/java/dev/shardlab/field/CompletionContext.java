package dev.shardlab.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.geo.Geohash;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a completion field's {@code contexts}.
 *
 * @param precision the length of its geohashes, or 0 for a category
 * @param path a field whose values are contexts too
 */
public record CompletionContext(String name, int precision, @Nullable String path) {
  private static final int DEFAULT_PRECISION = 6;

  public static CompletionContext parse(JsonNode json) {
    return Options.read(
        "contexts",
        Parameter.ERROR,
        json,
        options -> {
          String name = options.string("name");
          String type = options.string("type", "");
          if (name == null || !type.matches("(?i)category|geo")) {
            throw options.error("needs a [name], and a [type] of [category] or [geo]");
          }
          return new CompletionContext(
              name,
              type.equalsIgnoreCase("geo") ? mappedPrecision(options.node("precision")) : 0,
              options.string("path"));
        });
  }

  /** The place of the one with this name. */
  public static int find(List<CompletionContext> contexts, String name) {
    List<String> names = contexts.stream().map(CompletionContext::name).toList();
    if (!names.contains(name)) {
      throw EngineException.illegalArgument(
          "Unknown context name [" + name + "], must be one of " + names);
    }
    return names.indexOf(name);
  }

  public boolean isGeo() {
    return precision > 0;
  }

  /** As {@code GET _mapping} shows it. */
  public ObjectNode toJson() {
    return Json.object()
        .put("name", name)
        .put("type", isGeo() ? "GEO" : "CATEGORY")
        .put("precision", isGeo() ? Integer.valueOf(precision) : null)
        .put("path", path)
        .removeNulls();
  }

  /** The categories or geohashes that a document gives. */
  public List<String> values(JsonNode given) {
    boolean isList = given.isArray() && !(isGeo() && given.path(0).isNumber());
    List<JsonNode> all = isList ? given.valueStream().toList() : List.of(given);
    if (!isGeo() && all.stream().anyMatch(value -> value.isContainerNode() || value.isNull())) {
      throw EngineException.illegalArgument("contexts must be strings, numbers or booleans");
    } else if (isGeo() && given.isTextual()) {
      return List.of(given.asText().substring(0, Math.min(precision, given.asText().length())));
    }
    return all.stream()
        .map(
            value -> isGeo() ? geohash(GeoPoint.parse(value).validated().encode()) : value.asText())
        .toList();
  }

  /** For a point from {@link GeoPoint#encode}. */
  public String geohash(long point) {
    return Geohash.print(Geohash.of(point, precision));
  }

  /** A distance stands for the smallest cells that are at least that large. */
  private static int mappedPrecision(@Nullable JsonNode given) {
    int precision = given == null ? DEFAULT_PRECISION : given.asInt();
    if (given != null && !given.isInt()) {
      double meters = DistanceUnit.named("m").parseToMeters(given.asText());
      precision = Math.min(Geohash.MAX_PRECISION, Geohash.precisionFor(meters));
      precision =
          Geohash.diagonalMeters(precision) < meters ? Math.max(1, precision - 1) : precision;
    }
    if (precision < 1 || precision > Geohash.MAX_PRECISION) {
      throw Parameter.error("the [precision] of a context must be between 1 and 12");
    }
    return precision;
  }
}
