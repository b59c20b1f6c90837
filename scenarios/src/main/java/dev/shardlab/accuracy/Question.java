package dev.shardlab.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.Snippet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A search to be measured, in the forms in which it is sent. */
public record Question(Snippet source) {
  private static final Set<String> BUCKET_FILTERS = Set.of("bucket_selector", "bucket_sort");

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

  /** Whether the answer may need more of a document than its columns. */
  public boolean readsSource() {
    return source.node().findValue("top_hits") != null
        || Stream.of("aggs", "aggregations", "query")
            .anyMatch(key -> source.node().path(key).toString().contains("_source"));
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
    return body.put("size", 0).put("track_total_hits", true);
  }

  /** The search without the pipelines that drop buckets. */
  ObjectNode unfilteredBody() {
    ObjectNode body = body();
    forEachLevel(
        body,
        level -> level.removeIf(definition -> BUCKET_FILTERS.stream().anyMatch(definition::has)));
    return body;
  }

  /** Visits each {@code aggs} object of a search, outermost first. */
  public static void forEachLevel(JsonNode parent, Consumer<ObjectNode> action) {
    if (Outline.aggregationsOf(parent) instanceof ObjectNode level) {
      action.accept(level);
      level.forEach(definition -> forEachLevel(definition, action));
    }
  }
}
