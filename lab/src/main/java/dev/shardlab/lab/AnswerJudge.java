package dev.shardlab.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cause.Cause;
import dev.shardlab.cause.Causes;
import dev.shardlab.cause.Indices;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.question.Question;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives an answer that has been set beside the truth its verdict and its causes. */
final class AnswerJudge {
  private final Indices indices;
  private final Question question;
  private final EngineAnswer answer;

  /** How many documents the query finds, where the answer may have seen fewer. */
  private long matched;

  /**
   * @param matched how many documents the truth is about
   */
  AnswerJudge(Indices indices, Question question, EngineAnswer answer, long matched) {
    this.indices = indices;
    this.question = question;
    this.answer = answer;
    this.matched = matched;
  }

  Measurement judge(Truth truth, double tolerance) {
    List<Comparison> compared = truth.compare(answer.aggregations());
    Differences differences = Differences.of(compared);
    List<Cause> known = new ArrayList<>();
    boolean hasStopped =
        matched > answer.total() && answer.request().selection().terminateAfter() > 0;
    if (hasStopped) {
      known.add(terminated());
    }
    Verdict ofFailures =
        answer.failedShards() > 0
            ? judgeFailures(hasStopped ? matched : answer.total(), known)
            : null;
    Causes causes =
        Causes.find(
            new Causes.Subject(
                question, answer.request(), answer.aggregations(), compared, matched),
            indices,
            known);
    String doubt = ofFailures != null ? ofFailures.reason() : doubt(causes);
    return new Measurement(
        indices.engine(),
        answer.shards(),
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

    return matched == 0 && !answer.request().aggregations().ignoreQuery()
        ? "No document matches."
        : null;
  }

  private Cause terminated() {
    return new Cause(
        Cause.Kind.TERMINATE_AFTER,
        "terminate_after stopped the search at %s of %s."
            .formatted(
                Words.number((double) answer.total()), Words.count(matched, "matching document")),
        Json.object().put("documents", answer.total()).put("of", matched));
  }

  /** Adds the cause. Null if the shards that failed have no matching document. */
  private @Nullable Verdict judgeFailures(long answered, List<Cause> causes) {
    Long all = countMatches();
    List<String> names = answer.failedIndices();
    ObjectNode facts =
        Json.object().put("shards", answer.failedShards()).put("of", answer.shards());
    names.forEach(facts.putArray("indices")::add);
    causes.add(
        new Cause(
            Cause.Kind.FAILED_SHARDS,
            "%s of %s failed%s"
                .formatted(
                    Words.number(answer.failedShards()),
                    Words.count(answer.shards(), "shard"),
                    names.isEmpty()
                        ? "."
                        : ", in " + Words.some(names) + ": " + Words.sentence(answer.failure())),
            facts.put("documents", all == null ? null : Long.valueOf(all - answered))));
    if (all == null) {
      return new Verdict(
          Verdict.Kind.UNCHECKED,
          "Shards failed, and how many matching documents they have is not known.");
    }
    matched = all;
    long lacking = all - answered;
    return lacking == 0
        ? null
        : new Verdict(
            Verdict.Kind.WRONG,
            "The answer lacks %s of %s, on shards that failed."
                .formatted(Words.number((double) lacking), Words.count(all, "matching document")));
  }

  /** Null if not every shard tells. */
  private @Nullable Long countMatches() {
    try {
      JsonNode counted = indices.search(question.selection());
      return counted.at("/_shards/successful").asInt() < counted.at("/_shards/total").asInt()
          ? null
          : Long.valueOf(counted.at("/hits/total/value").asLong());
    } catch (EngineException refused) {
      return null;
    }
  }
}
