package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.TimeRange;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gathers the query bars and filters that apply to a search into one {@code bool}. */
final class QueryBuilder {
  private final DataView view;
  private final String zone;
  private final List<JsonNode> must = new ArrayList<>();
  private final List<JsonNode> filter = new ArrayList<>();
  private final List<JsonNode> mustNot = new ArrayList<>();

  QueryBuilder(DataView view, TimeRange range) {
    this.view = view;
    this.zone = range.zoneName();
  }

  static ObjectNode timeFilter(String field, TimeRange range) {
    return Dsl.range(
        field,
        Json.object()
            .put("format", "strict_date_optional_time")
            .put("gte", TimeRange.print(range.from()))
            .put("lte", TimeRange.print(range.to())));
  }

  /** Adds an object's {@code query} and its filters. */
  QueryBuilder addSource(ExportValue source) {
    ExportValue query = source.at("query");
    (query.json().isArray() ? query.list() : List.of(query)).forEach(this::addQuery);
    for (ExportValue each : source.at("filter").or(source.at("filters")).list()) {
      if (!each.at("meta", "disabled").flag(false)) {
        (each.at("meta", "negate").flag(false) ? mustNot : filter).add(clause(each));
      }
    }
    return this;
  }

  /** Takes a text with its language, bare Lucene syntax, or the query language of the engines. */
  QueryBuilder addQuery(ExportValue saved) {
    boolean hasLanguage = saved.json().has("language") || saved.json().has("query");
    ExportValue query = hasLanguage ? saved.at("query") : saved;
    String language = hasLanguage ? saved.at("language").text("lucene") : "lucene";
    if (query.json().isObject() && !query.json().isEmpty()) {
      must.add(query.json().deepCopy());
    } else if (query.text().isBlank()) {
      return this;
    } else if (language.equals("kuery")) {
      filter.add(Kql.parse(query.text(), view, zone));
    } else if (language.equals("lucene")) {
      ObjectNode lucene = Dsl.queryString(query.text());
      if (!zone.equals("UTC")) {
        lucene.withObjectProperty("query_string").put("time_zone", zone);
      }
      must.add(lucene);
    } else {
      throw new InputException("queries in " + language + " are not supported");
    }
    return this;
  }

  QueryBuilder addFilter(JsonNode query) {
    filter.add(query);
    return this;
  }

  boolean isEmpty() {
    return must.isEmpty() && filter.isEmpty() && mustNot.isEmpty();
  }

  ObjectNode build() {
    return Dsl.bool(must, filter, mustNot);
  }

  /** A filter without its negation. Older ones have the query beside {@code meta}. */
  private JsonNode clause(ExportValue saved) {
    if (saved.at("meta", "type").text().equals("combined")) {
      List<JsonNode> parts =
          saved.at("meta", "params").list().stream()
              .filter(part -> !part.at("meta", "disabled").flag(false))
              .map(
                  part ->
                      part.at("meta", "negate").flag(false) ? Dsl.not(clause(part)) : clause(part))
              .toList();
      return saved.at("meta", "relation").text().equalsIgnoreCase("or")
          ? Dsl.any(parts)
          : Dsl.all(parts);
    }
    JsonNode written = saved.at("query").json().isEmpty() ? saved.json() : saved.at("query").json();
    ObjectNode query = Json.object();
    written.forEachEntry((key, value) -> query.set(key, value.deepCopy()));
    query.remove(List.of("meta", "$state", "query"));
    for (Map.Entry<String, JsonNode> match : query.path("match").properties()) {
      if (match.getValue().path("type").asText().equals("phrase")) {
        return Dsl.phrase(match.getKey(), match.getValue().path("query"));
      }
    }
    return query.isEmpty() ? Dsl.matchAll() : query;
  }
}
