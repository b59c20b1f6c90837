package dev.shardlab.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.AggregationLabels;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.PanelAggregation;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.kibana.ScriptedFields;
import dev.shardlab.json.Json;
import dev.shardlab.print.Labels;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.truth.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The second search with which Kibana fills an Other bucket, from the terms that the first gave.
 */
final class OtherBucket {
  private static final String ID = "other-filter";
  private static final String MISSING = "__missing__";

  private final PanelQuestion asked;
  private final List<Outline> path;
  private final ObjectNode filters = Json.object();
  private final Map<String, String> keyLabels = new HashMap<>();

  /**
   * @param path from the outermost aggregation to the list, as the tool sent them
   */
  private OtherBucket(PanelQuestion asked, List<Outline> path) {
    this.asked = asked;
    this.path = path;
  }

  /** One for each list that has such a bucket and is full. */
  static List<PanelSearch> searches(PanelQuestion asked, List<Comparison> answer) {
    Map<List<String>, Outline> all = Outline.byPath(Outline.under(asked.search().body()));
    List<PanelSearch> searches = new ArrayList<>();
    all.forEach(
        (ids, outline) -> {
          if (asked.search().aggregation(outline.name()).hasOtherBucket()) {
            OtherBucket other =
                new OtherBucket(
                    asked,
                    IntStream.rangeClosed(1, ids.size())
                        .mapToObj(depth -> all.get(ids.subList(0, depth)))
                        .toList());
            other.collect(answer, 0, List.of(), List.of());
            if (!other.filters.isEmpty()) {
              searches.add(other.search(ids));
            }
          }
        });
    return searches;
  }

  private PanelSearch search(List<String> ids) {
    PanelSearch first = asked.search();
    JsonNode list = Question.definition(first.body(), ids);
    ObjectNode definition = Dsl.of("filters", Dsl.of("filters", filters));
    if (list.has("aggs")) {
      definition.set("aggs", list.path("aggs"));
    }
    Map<String, PanelAggregation> presented = new HashMap<>(first.aggregations());
    String label = "Outside " + AggregationLabels.of(first, path.get(path.size() - 1));
    presented.put(ID, new PanelAggregation(label, AccuracyControl.REQUEST, keyLabels, false));
    ObjectNode body = first.body().deepCopy().set("aggs", Dsl.of(ID, definition));
    return new PanelSearch(
        first.index(), body, first.time(), presented, Map.of(), false, first.fields(), null);
  }

  private void collect(
      List<Comparison> level, int depth, List<String> keys, List<JsonNode> parents) {
    Outline outline = path.get(depth);
    for (Comparison comparison : level) {
      if (!comparison.outline().name().equals(asked.nameOf(outline.name()))) {
        continue;
      }
      if (comparison instanceof Comparison.Single single && outline.kind().equals("filter")) {
        collect(single.children(), depth + 1, keys, plus(parents, outline.options()));
      } else if (comparison instanceof Comparison.Buckets list && depth == path.size() - 1) {
        addFilter(outline, list, keys, parents);
      } else if (comparison instanceof Comparison.Buckets list) {
        for (int position = 0; position < list.reported().size(); position++) {
          Comparison.Row row = list.reported().get(position);
          JsonNode filter = filterOf(outline, row.key());
          if (filter != null) {
            collect(
                row.children(),
                depth + 1,
                plus(keys, Labels.readableKey(outline, row.key())),
                plus(parents, filter));
          }
        }
      }
    }
  }

  private void addFilter(
      Outline terms, Comparison.Buckets list, List<String> keys, List<JsonNode> parents) {
    List<JsonNode> shown =
        list.reported().stream()
            .map(row -> filterOf(terms, row.key()))
            .filter(Objects::nonNull)
            .toList();
    if (shown.size() < terms.options().path("size").asInt()
        || shown.size() < list.reported().size()) {
      return;
    }
    // Documents without the field belong to Other only where a missing bucket was asked for.
    List<JsonNode> required = new ArrayList<>(parents);
    if (!terms.options().has("missing")) {
      terms
          .sources()
          .filter(source -> source.has("field"))
          .forEach(source -> required.add(Dsl.exists(source.path("field").asText())));
    }
    String key = keys.isEmpty() ? "" : Integer.toString(filters.size());
    keyLabels.put(key, String.join(", ", plus(keys, "Other")));
    filters.set(key, Dsl.bool(List.of(), required, shown));
  }

  /** The query for one bucket's documents, or null if its key does not tell. */
  private static @Nullable JsonNode filterOf(Outline list, String key) {
    JsonNode options = list.options();
    String field = options.path("field").asText();
    return switch (list.kind()) {
      case "terms", "rare_terms", "significant_terms" -> term(options, key);
      case "multi_terms" -> {
        String[] parts = key.split("\\|", -1);
        yield parts.length != options.path("terms").size()
            ? null
            : Dsl.all(
                IntStream.range(0, parts.length)
                    .mapToObj(i -> term(options.path("terms").path(i), parts[i]))
                    .toList());
      }
      case "filters" -> options.path("filters").get(key);
      case "date_histogram" -> {
        String interval = AggregationLabels.intervalOf(list);
        yield field.isEmpty() || interval.endsWith("ms")
            ? null
            : Dsl.range(
                field,
                Json.object()
                    .put("gte", key)
                    .put("lt", key + "||+" + interval)
                    .put("time_zone", options.path("time_zone").asText("UTC")));
      }
      case "histogram" -> {
        double start = TextNode.valueOf(key).asDouble();
        yield field.isEmpty()
            ? null
            : Dsl.range(
                field,
                Json.object()
                    .put("gte", start)
                    .put("lt", start + options.path("interval").asDouble()));
      }
      case "range" ->
          options
              .path("ranges")
              .valueStream()
              .filter(
                  range ->
                      !field.isEmpty() && key.equals(end(range, "from") + "-" + end(range, "to")))
              .map(
                  range ->
                      Dsl.range(
                          field,
                          Json.object()
                              .<ObjectNode>set("gte", range.get("from"))
                              .set("lt", range.get("to"))))
              .findFirst()
              .orElse(null);
      default -> null;
    };
  }

  private static String end(JsonNode range, String which) {
    return range.has(which) ? Double.toString(range.path(which).asDouble()) : "*";
  }

  private static JsonNode term(JsonNode source, String key) {
    if (source.has("script")) {
      boolean isText = source.path("value_type").asText("string").equals("string");
      return ScriptedFields.compare(
          source.path("script"),
          "==",
          isText ? TextNode.valueOf(key) : ExportFile.parseOrMissing(key));
    }
    String field = source.path("field").asText();
    return key.equals(MISSING)
        ? Dsl.not(Dsl.exists(field))
        : Dsl.phrase(field, TextNode.valueOf(key));
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
