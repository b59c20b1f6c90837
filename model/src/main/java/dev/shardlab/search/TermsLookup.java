package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.SourcePaths;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code terms} query that takes its terms from a document. The coordinator gets the document and
 * writes them into the request's body before it is parsed.
 *
 * @param query the part of the body that {@link #fill} changes
 */
public record TermsLookup(
    String index,
    String id,
    @Nullable String routing,
    String path,
    ObjectNode query,
    String field) {
  public static List<TermsLookup> within(JsonNode body) {
    List<TermsLookup> lookups = new ArrayList<>();
    collect(body, lookups);
    return lookups;
  }

  private static void collect(JsonNode body, List<TermsLookup> lookups) {
    if (body.get("terms") instanceof ObjectNode query) {
      query.forEachEntry(
          (field, terms) -> {
            if (terms.has("index") && terms.has("id") && terms.has("path")) {
              lookups.add(
                  Options.read(
                      "terms lookup",
                      Options.X_CONTENT,
                      terms,
                      options -> read(options, query, field)));
            }
          });
    }
    for (JsonNode child : body) {
      collect(child, lookups);
    }
  }

  /** {@code source} is null if there is no such document, which gives no terms. */
  public void fill(byte @Nullable [] source) {
    ArrayNode terms = query.putArray(field);
    if (source != null) {
      SourcePaths.values(Json.parse(source), path).stream()
          .filter(term -> !term.isNull())
          .forEach(terms::add);
    }
  }

  private static TermsLookup read(Options options, ObjectNode query, String field) {
    return new TermsLookup(
        options.requiredString("index"),
        options.requiredString("id"),
        options.string("routing"),
        options.requiredString("path"),
        query,
        field);
  }
}
