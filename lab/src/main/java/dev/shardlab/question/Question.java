package dev.shardlab.question;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Json;
import dev.shardlab.query.ParseContext;
import dev.shardlab.script.Script;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A search to be measured, in the forms in which it is sent. */
public record Question(Snippet source) {

  public Question {
    if (!source.node().isObject()) {
      throw source.error("a search must be an object, such as {\"aggs\": {...}}");
    }
    if (Outline.under(source.node()).isEmpty()) {
      String found =
          source
              .node()
              .propertyStream()
              .map(entry -> " [" + entry.getKey() + "]")
              .collect(Collectors.joining());
      throw source.error(
          "there is nothing to measure: this search has no [aggs]"
              + (found.isEmpty() ? "" : ", only" + found));
    }
  }

  /** What measuring it reads, on this engine. Refuses a search that the engine would not parse. */
  public RequestReads reads(Engine engine) {
    // A script may be stored only after the data is loaded, so whatever could be an id stands for
    // one that reads anything.
    Map<String, Script> stored = new HashMap<>();
    Stream.of("id", "stored")
        .flatMap(key -> source.node().findValuesAsText(key).stream())
        .forEach(id -> stored.put(id, Script.of("params._source")));
    ParseContext context = new ParseContext(engine, new StoredScripts(stored));
    return source.blame(
        () -> RequestReads.of(SearchRequest.parse(body(), Map.of(), context).reads()));
  }

  public List<Outline> outlines() {
    return Outline.under(source.node());
  }

  /** The search without hits, and with every bound that the engine can give. No answer changes. */
  public ObjectNode body() {
    ObjectNode body = source.node().deepCopy();
    forEachLevel(
        body,
        level ->
            level.forEach(
                definition -> {
                  for (String kind : List.of("terms", "multi_terms")) {
                    if (definition.path(kind) instanceof ObjectNode options) {
                      options.put("show_term_doc_count_error", true);
                    }
                  }
                }));
    body.remove("timeout");
    if (body.path("runtime_mappings").equals(Json.object())) {
      body.remove("runtime_mappings"); // Kibana always sends it, and OpenSearch never takes it.
    }
    if (!body.has("terminate_after")) {
      body.remove("post_filter"); // It leaves the aggregations alone, and would hide what they saw.
    }
    return body.put("size", 0).put("track_total_hits", true);
  }

  /** What decides which documents the search is about, as a search that counts them. */
  public ObjectNode selection() {
    return body()
        .retain(
            "query",
            "knn",
            "min_score",
            "indices_boost",
            "runtime_mappings",
            "derived",
            "size",
            "track_total_hits");
  }

  /** The search without the pipelines that drop buckets. */
  public ObjectNode unfilteredBody() {
    return without(body(), Outline::dropsBuckets);
  }

  /** What stands under the name of the aggregation that these names lead to. */
  public static ObjectNode definition(JsonNode search, List<String> path) {
    JsonNode node = search;
    for (String name : path) {
      node = Outline.aggregationsOf(node).path(name);
    }
    return (ObjectNode) node;
  }

  /** A copy of a search without some of its aggregations, at any depth. */
  public static ObjectNode without(JsonNode search, Predicate<Outline> unwanted) {
    ObjectNode copy = search.deepCopy();
    forEachLevel(
        copy, level -> level.removeIf(definition -> unwanted.test(Outline.of("", definition))));
    return copy;
  }

  /** Visits each {@code aggs} object of a search, outermost first. */
  private static void forEachLevel(JsonNode parent, Consumer<ObjectNode> action) {
    if (Outline.aggregationsOf(parent) instanceof ObjectNode level) {
      action.accept(level);
      level.forEach(definition -> forEachLevel(definition, action));
    }
  }
}
