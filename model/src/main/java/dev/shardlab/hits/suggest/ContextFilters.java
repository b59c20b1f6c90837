package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.CompletionContext;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.geo.Geohash;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.search.suggest.document.CompletionQuery;
import org.apache.lucene.search.suggest.document.ContextQuery;

/** The {@code contexts} of a completion suggestion, which only the field's mapping can explain. */
final class ContextFilters {
  private record Wanted(String value, int boost, boolean isPrefix) {}

  private ContextFilters() {}

  static CompletionQuery restrict(
      CompletionQuery query, JsonNode asked, List<CompletionContext> mapped) {
    ContextQuery restricted = new ContextQuery(query);
    int count = 0;
    for (Map.Entry<String, JsonNode> named : asked.properties()) {
      int place = CompletionContext.find(mapped, named.getKey());
      CompletionContext context = mapped.get(place);
      for (JsonNode entry :
          named.getValue().isArray() ? named.getValue() : List.of(named.getValue())) {
        JsonNode object = entry.isObject() ? entry : Json.object().set("context", entry);
        for (Wanted wanted :
            Options.read(
                context.name(),
                Options.X_CONTENT,
                object,
                options ->
                    context.isGeo() ? cells(options, context.precision()) : category(options))) {
          restricted.addContext(
              CompletionIndex.typed(place, wanted.value()), wanted.boost(), !wanted.isPrefix());
          count++;
        }
      }
    }
    if (count == 0) {
      throw EngineException.illegalArgument("Missing mandatory contexts in context query");
    }
    return restricted;
  }

  private static List<Wanted> category(Options options) {
    return List.of(
        new Wanted(
            options.requiredString("context"), boost(options), options.flag("prefix", false)));
  }

  /**
   * The point's cell, with its neighbours if they are asked for or the cell is of the mapped size.
   */
  private static List<Wanted> cells(Options options, int mappedPrecision) {
    JsonNode given =
        options.has("context")
            ? options.required("context")
            : Json.object()
                .<ObjectNode>set("lat", options.required("lat"))
                .set("lon", options.required("lon"));
    long point = GeoPoint.parse(given).validated().encode();
    JsonNode asked = options.node("precision");
    int precision = asked == null ? mappedPrecision : Math.min(mappedPrecision, precision(asked));
    List<Integer> widened =
        options.list("neighbours").stream().map(ContextFilters::precision).toList();
    Stream<Integer> around =
        widened.isEmpty()
            ? Stream.of(precision).filter(level -> level == mappedPrecision)
            : widened.stream().filter(level -> level < precision);
    int boost = boost(options);
    return Stream.concat(
            Stream.of(Geohash.of(point, precision)),
            around.flatMap(level -> Geohash.withNeighbours(Geohash.of(point, level)).stream()))
        .map(Geohash::print)
        .distinct()
        .map(cell -> new Wanted(cell, boost, cell.length() < mappedPrecision))
        .toList();
  }

  private static int precision(JsonNode given) {
    int precision =
        given.asText().matches("-?\\d{1,9}")
            ? given.asInt()
            : Geohash.precisionFor(DistanceUnit.named("m").parseToMeters(given.asText()));
    if (precision < 1 || precision > Geohash.MAX_PRECISION) {
      throw EngineException.illegalArgument("precision must be between 1 and 12");
    }
    return precision;
  }

  private static int boost(Options options) {
    return Suggestion.count(options, "boost", 1, 1, Integer.MAX_VALUE);
  }
}
