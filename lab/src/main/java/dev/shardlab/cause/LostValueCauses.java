package dev.shardlab.cause;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.LostValues;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Values that the documents have and the index does not. */
final class LostValueCauses {
  private final Indices indices;
  private final CountingSearch counts;

  LostValueCauses(Indices indices, CountingSearch counts) {
    this.indices = indices;
    this.counts = counts;
  }

  /**
   * A loss can keep a document from matching the query, so the query's fields count in all
   * documents.
   */
  Stream<Supplier<Optional<Cause>>> find(
      SearchRequest request, List<PlacedAggregation> aggregations) {
    List<JsonNode> everywhere = List.of(Json.object().set("global", Json.object()));
    Map<String, List<JsonNode>> scopes = new LinkedHashMap<>();
    for (PlacedAggregation aggregation : aggregations) {
      fields(aggregation.parsed().reads())
          .forEach(field -> scopes.putIfAbsent(field, withoutFilters(aggregation.scope())));
    }
    fields(request.selection().query().reads())
        .forEach(field -> scopes.putIfAbsent(field, everywhere));
    return scopes.entrySet().stream()
        .flatMap(
            field ->
                Stream.of(LostValues.values())
                    .map(kind -> find(kind, field.getKey(), field.getValue())));
  }

  private Stream<String> fields(Stream<FieldRead> reads) {
    return reads
        .filter(
            read ->
                !read.isPattern()
                    && read.use() != FieldRead.Use.NESTED
                    && !read.name().startsWith("_"))
        .filter(read -> FieldNames.isKnown(read, indices))
        .map(FieldRead::name);
  }

  private static List<JsonNode> withoutFilters(List<JsonNode> scope) {
    return scope.stream().filter(outer -> !outer.has("filter") && !outer.has("missing")).toList();
  }

  private Supplier<Optional<Cause>> find(LostValues kind, String field, List<JsonNode> scope) {
    Supplier<JsonNode> lost = counts.askOfField(scope, "stats", kind.pathFor(field));
    return () -> {
      long count = lost.get().path("count").asLong();
      if (count == 0) {
        return Optional.empty();
      }
      String values = Words.count(count, "value") + " of " + field;
      String were = count == 1 ? "was" : "were";
      ObjectNode facts = Json.object().put("field", field).put("values", count);
      return Optional.of(
          switch (kind) {
            case TOO_LONG ->
                new Cause(
                    Cause.Kind.IGNORE_ABOVE,
                    "%s %s longer than ignore_above, and not indexed.".formatted(values, were),
                    facts);
            case MALFORMED ->
                new Cause(
                    Cause.Kind.IGNORE_MALFORMED,
                    "%s did not fit its type, and %s dropped under ignore_malformed."
                        .formatted(values, were),
                    facts);
            case FRACTION ->
                coerced(field, values, scope, lost.get().path("sum").asDouble(), facts);
          });
    };
  }

  private Cause coerced(
      String field, String values, List<JsonNode> scope, double cutOff, ObjectNode facts) {
    double sum = counts.askOfField(scope, "sum", field).get().path("value").asDouble();
    String type =
        indices.typesOf(field).values().stream()
            .filter(name -> name.matches(".*(long|integer|short|byte)"))
            .findFirst()
            .orElse("whole-number");
    return new Cause(
        Cause.Kind.COERCED,
        "The mapping as %s cut the decimals off %s: the field adds up to %s for %s."
            .formatted(
                type,
                values,
                Words.number(sum, Words.decimalsFor(sum, 7)),
                Words.number(sum + cutOff, Words.decimalsFor(sum + cutOff, 7))),
        facts.put("sum", sum).put("sum_as_written", sum + cutOff));
  }
}
