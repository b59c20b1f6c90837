package dev.shardlab.cause;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.question.Question;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Gathers small aggregations over the documents of a question, and asks for them together. */
final class CountingSearch {
  /** Keeps a request with deep scopes well within the limit on aggregations. */
  private static final int AT_ONCE = 100;

  private static final String INNER = "inner";

  private record Wanted(List<JsonNode> scope, JsonNode aggregation) {}

  private final Indices indices;
  private final ObjectNode base;
  private final Set<Wanted> waiting = new LinkedHashSet<>();
  private final Map<Wanted, JsonNode> answers = new HashMap<>();
  private long matched;

  CountingSearch(Indices indices, Question question) {
    this.indices = indices;
    this.base = question.selection();
  }

  /** The first answer that is looked at sends the search. */
  Supplier<JsonNode> ask(List<JsonNode> scope, String kind, JsonNode options) {
    Wanted wanted = new Wanted(scope, Json.object().set(kind, options));
    if (!answers.containsKey(wanted)) {
      waiting.add(wanted);
    }
    return () -> {
      while (!answers.containsKey(wanted)) {
        send();
      }
      return requireNonNull(answers.get(wanted));
    };
  }

  Supplier<JsonNode> askOfField(List<JsonNode> scope, String kind, String field) {
    return ask(scope, kind, Json.object().put("field", field));
  }

  /** The documents that pass a query, as a bucket counts them. */
  LongSupplier count(List<JsonNode> scope, JsonNode query) {
    Supplier<JsonNode> bucket = ask(scope, "filter", query);
    return () -> bucket.get().path("doc_count").asLong();
  }

  LongSupplier countAll(List<JsonNode> scope) {
    return count(scope, Json.object().set("match_all", Json.object()));
  }

  /** The hits of the last search that was sent. */
  long matched() {
    return matched;
  }

  private void send() {
    List<Wanted> batch = waiting.stream().limit(AT_ONCE).toList();
    ObjectNode body = base.deepCopy();
    for (int number = 0; number < batch.size(); number++) {
      ObjectNode level = body.withObjectProperty("aggs").putObject(String.valueOf(number));
      for (JsonNode outer : batch.get(number).scope()) {
        outer.forEachEntry(level::set);
        level = level.putObject("aggs").putObject(INNER);
      }
      batch.get(number).aggregation().forEachEntry(level::set);
    }
    JsonNode response = indices.search(body);
    matched = response.at("/hits/total/value").asLong();
    for (int number = 0; number < batch.size(); number++) {
      Wanted wanted = batch.get(number);
      waiting.remove(wanted);
      answers.put(
          wanted,
          response.at("/aggregations/" + number + ("/" + INNER).repeat(wanted.scope().size())));
    }
  }
}
