package dev.shardlab.lab;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.cause.Cause;
import dev.shardlab.cause.Causes;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a question as the engine would and exactly, and judges the answer. */
final class Measurer {
  private final LocalIndices indices;
  private final Question question;
  private final SearchRequest request;
  private final SearchResponse answer;

  /** How many documents the query finds, where the answer may have seen fewer. */
  private long matched;

  private Measurer(LocalIndices indices, Question question) {
    this.indices = indices;
    this.question = question;
    this.request = indices.parser().apply(question.body());
    this.answer = indices.asEngine().apply(request);
  }

  static Measurement measure(LocalIndices indices, Question question, double tolerance) {
    indices.requireFieldsOf(question);
    return new Measurer(indices, question).measure(tolerance);
  }

  private Measurement measure(double tolerance) {
    if (answer.progress().timedOut()) {
      throw new EngineException(
          504, "timeout_exception", "the search timed out, so its answer is partial");
    }
    List<Comparison> compared = Truth.of(question, this::exactly).compare(aggregations(answer));
    Differences differences = Differences.of(compared);
    List<Cause> known = new ArrayList<>();
    if (matched > answer.hits().total() && request.selection().terminateAfter() > 0) {
      known.add(terminated());
    }
    Verdict ofFailures = failed(answer) > 0 ? judgeFailures(known) : null;
    Causes causes =
        Causes.find(
            new Causes.Subject(question, request, aggregations(answer), compared, matched),
            indices,
            known);
    String doubt = ofFailures != null ? ofFailures.reason() : doubt(causes);
    return new Measurement(
        indices.engine(),
        answer.shards().total(),
        matched,
        compared,
        differences,
        tolerance,
        ofFailures != null && ofFailures.kind() == Verdict.Kind.WRONG
            ? ofFailures
            : Verdict.of(differences, tolerance, doubt),
        causes,
        doubt == null,
        null,
        null,
        null);
  }

  /**
   * A partial answer is compared with the truth of the shards that gave it. And only the order of
   * tied hits makes a whole truth depend on the layout.
   */
  private Results exactly(ObjectNode body) {
    boolean sameShards =
        !answer.shards().failures().isEmpty() || request.reads().anyMatch(FieldRead.SOURCE::equals);
    SearchResponse truth =
        (sameShards ? indices.asEngine() : indices.anyLayout())
            .apply(indices.parser().apply(body).asExact());
    for (SearchResponse.Failure failure : truth.shards().failures()) {
      if (answer.shards().failures().stream()
          .noneMatch(
              own -> own.index().equals(failure.index()) && own.shard() == failure.shard())) {
        throw failure.reason();
      }
    }
    if (truth.progress().timedOut() || failed(truth) > failed(answer)) {
      throw new EngineException(
          503,
          "no_shard_available_action_exception",
          "not every shard gave its part of the truth in time");
    }
    matched = truth.hits().total();
    return aggregations(truth);
  }

  /** Why an answer that agrees with the truth would show nothing, or null. */
  private @Nullable String doubt(Causes causes) {
    List<String> unknown =
        causes.found().stream()
            .filter(
                cause ->
                    cause.kind() == Cause.Kind.UNKNOWN_FIELD
                        && cause.facts().path("filters").asBoolean())
            .map(cause -> cause.facts().path("field").asText())
            .toList();
    if (!unknown.isEmpty()) {
      return "The request depends on " + Words.some(unknown) + ", which the data lacks.";
    }

    return matched == 0 && !request.aggregations().ignoreQuery() ? "No document matches." : null;
  }

  private Cause terminated() {
    return new Cause(
        Cause.Kind.TERMINATE_AFTER,
        "terminate_after stopped the search at %s of %s."
            .formatted(
                Words.number((double) answer.hits().total()),
                Words.count(matched, "matching document")),
        Json.object().put("documents", answer.hits().total()).put("of", matched));
  }

  /** Adds the cause. Null if the shards that failed have no matching document. */
  private @Nullable Verdict judgeFailures(List<Cause> causes) {
    SearchResponse.Shards shards = answer.shards();
    JsonNode counted =
        indices.search(question.body().retain("query", "min_score", "size", "track_total_hits"));
    boolean isKnown = counted.at("/_shards/failed").asInt() == 0;
    long all = counted.at("/hits/total/value").asLong();
    long lacking = all - matched;
    List<String> names =
        shards.failures().stream().map(SearchResponse.Failure::index).distinct().sorted().toList();
    ObjectNode facts = Json.object().put("shards", failed(answer)).put("of", shards.total());
    names.forEach(facts.putArray("indices")::add);
    causes.add(
        new Cause(
            Cause.Kind.FAILED_SHARDS,
            "%s of %s failed%s"
                .formatted(
                    Words.number(failed(answer)),
                    Words.count(shards.total(), "shard"),
                    names.isEmpty()
                        ? "."
                        : ", in "
                            + Words.some(names)
                            + ": "
                            + Words.sentence(
                                InputException.reason(shards.failures().get(0).reason()))),
            facts.put("documents", isKnown ? Long.valueOf(lacking) : null)));
    if (!isKnown) {
      return new Verdict(
          Verdict.Kind.UNCHECKED,
          "Shards failed, and how many matching documents they have is not known.");
    }
    matched = all;
    return lacking == 0
        ? null
        : new Verdict(
            Verdict.Kind.WRONG,
            "The answer lacks %s of %s, on shards that failed."
                .formatted(Words.number((double) lacking), Words.count(all, "matching document")));
  }

  private static int failed(SearchResponse response) {
    return response.shards().total() - response.shards().successful();
  }

  private static Results aggregations(SearchResponse response) {
    return requireNonNullElse(response.aggregations(), Results.NONE);
  }
}
