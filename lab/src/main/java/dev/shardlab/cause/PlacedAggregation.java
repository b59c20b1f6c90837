package dev.shardlab.cause;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregation at its place in a request.
 *
 * @param path the names that lead to it, its own last
 * @param scope aggregations of one bucket that lead to the documents which it gets, outermost first
 */
record PlacedAggregation(
    List<String> path, Outline outline, Aggregation<?> parsed, List<JsonNode> scope) {
  private static final Set<String> ONE_BUCKET =
      Set.of("filter", "nested", "reverse_nested", "children", "parent", "global", "missing");

  /** Parents first, and without the pipelines. */
  static List<PlacedAggregation> allOf(Question question, SearchRequest request) {
    List<PlacedAggregation> all = new ArrayList<>();
    collect(question.outlines(), request.aggregations(), List.of(), List.of(), all);
    return all;
  }

  String name() {
    return String.join(">", path);
  }

  /** The fields that it has nothing to work on without. */
  List<String> requiredFields() {
    return parsed
        .reads()
        .filter(read -> read.role() == FieldRead.Role.VALUES && read.use() != FieldRead.Use.NESTED)
        .map(FieldRead::name)
        .distinct()
        .toList();
  }

  /** Whether it makes a bucket for each value, or range of values, of its fields. */
  boolean groupsByValue() {
    return outline
        .kind()
        .matches(".*(terms|histogram|range|_grid)|composite|geo_distance|significant_text");
  }

  /** The query for documents that have all these fields. */
  static ObjectNode having(List<String> fields) {
    ObjectNode query = Json.object();
    ArrayNode all = query.putObject("bool").putArray("filter");
    fields.forEach(field -> all.addObject().putObject("exists").put("field", field));
    return query;
  }

  private static void collect(
      List<Outline> outlines,
      Aggregations parsed,
      List<String> above,
      List<JsonNode> scope,
      List<PlacedAggregation> all) {
    for (Outline outline : outlines) {
      Aggregations.Named<?> named = parsed.find(outline.name());
      if (named != null && named.step() instanceof Aggregation<?> step) {
        PlacedAggregation located =
            new PlacedAggregation(
                Stream.concat(above.stream(), Stream.of(outline.name())).toList(),
                outline,
                step,
                scope);
        all.add(located);
        collect(
            outline.children(),
            step.children(),
            located.path,
            Stream.concat(scope.stream(), Stream.ofNullable(located.asOneBucket())).toList(),
            all);
      }
    }
  }

  /** All its buckets as one, or null if that takes every document. */
  private @Nullable JsonNode asOneBucket() {
    JsonNode options = outline.options();
    if (ONE_BUCKET.contains(outline.kind())) {
      return Json.object().set(outline.kind(), options);
    }
    if (options.has("filters")
        && !options.has("other_bucket")
        && !options.has("other_bucket_key")) {
      ObjectNode any = Json.object();
      options
          .path("filters")
          .forEach(any.putObject("filter").putObject("bool").putArray("should")::add);
      return any;
    }
    return requiredFields().isEmpty()
        ? null
        : Json.object().set("filter", having(requiredFields()));
  }
}
