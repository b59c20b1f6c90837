package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.query.similar.LikedDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A document that a query names. The coordinator gets it, and has it written into the request's
 * body before that is parsed.
 *
 * @param optional whether a missing index counts as a missing document
 * @param filler takes the source, or null if there is no such document
 */
public record DocumentLookup(
    String index,
    String id,
    @Nullable String routing,
    boolean optional,
    Consumer<byte @Nullable []> filler) {
  static final int MAX_LOOKUPS = 10_000;

  /** {@code searched} names the indices in which to look for a document whose query names none. */
  public static List<DocumentLookup> within(JsonNode body, Supplier<List<String>> searched) {
    List<DocumentLookup> found = new ArrayList<>();
    TermsLookup.within(body)
        .forEach(
            terms ->
                found.add(
                    new DocumentLookup(
                        terms.index(), terms.id(), terms.routing(), false, terms::fill)));
    collect(body, searched, found);
    return found;
  }

  private static void collect(
      JsonNode body, Supplier<List<String>> searched, List<DocumentLookup> found) {
    for (JsonNode field : body.path("geo_shape")) {
      if (field instanceof ObjectNode options && options.path("indexed_shape").has("id")) {
        found.add(
            Options.read(
                "indexed_shape",
                Options.PARSING,
                options.get("indexed_shape"),
                where -> shape(where, options)));
      }
    }
    if (body.get("percolate") instanceof ObjectNode query
        && query.has("index")
        && query.has("id")) {
      found.add(percolated(query));
    }
    for (String option :
        body.has("more_like_this") ? List.of("like", "unlike") : List.<String>of()) {
      JsonNode items = body.path("more_like_this").path(option);
      for (JsonNode given : items.isArray() ? items : List.of(items)) {
        if (given instanceof ObjectNode item && item.has("_id")) {
          (item.has("_index") ? List.of(item.path("_index").asText()) : searched.get())
              .forEach(index -> found.add(liked(item, index)));
        }
      }
    }
    if (found.size() > MAX_LOOKUPS) {
      throw EngineException.illegalArgument(
          "a search may look up at most " + MAX_LOOKUPS + " documents");
    }
    body.forEach(child -> collect(child, searched, found));
  }

  private static DocumentLookup shape(Options where, ObjectNode options) {
    where.string("type");
    String id = where.requiredString("id");
    String path = where.string("path", "shape");
    return new DocumentLookup(
        where.string("index", "shapes"),
        id,
        where.string("routing"),
        false,
        source -> {
          if (source == null) {
            throw EngineException.illegalArgument("Shape with ID [" + id + "] not found");
          }
          JsonNode shape =
              SourcePaths.values(Json.parse(source), path).stream()
                  .findFirst()
                  .orElseThrow(
                      () ->
                          EngineException.illegalArgument(
                              "Shape with name [" + id + "] found but missing " + path + " field"));
          options.remove("indexed_shape");
          options.set("shape", shape);
        });
  }

  private static DocumentLookup percolated(ObjectNode query) {
    String index = query.path("index").asText();
    String id = query.path("id").asText();
    if (query.has("document") || query.has("documents")) {
      throw EngineException.illegalArgument(
          "[percolate] takes only one of [document], [documents] and [id]");
    } else if (query.has("version")) {
      throw EngineException.unsupported("[version] in [percolate]");
    }
    return new DocumentLookup(
        index,
        id,
        query.path("routing").asText(null),
        false,
        source -> {
          if (source == null) {
            throw new EngineException(
                404,
                "resource_not_found_exception",
                "indexed document [" + index + "/" + id + "] couldn't be found");
          }
          query
              .remove(List.of("index", "id", "routing", "preference"))
              .set("document", Json.parse(source));
        });
  }

  private static DocumentLookup liked(ObjectNode item, String index) {
    return new DocumentLookup(
        index,
        item.path("_id").asText(),
        item.path("routing").asText(null),
        true,
        source -> LikedDocument.supply(item, index, source));
  }
}
