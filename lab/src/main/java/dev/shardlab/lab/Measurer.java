package dev.shardlab.lab;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.truth.Truth;
import java.util.List;
import java.util.function.Function;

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
    Truth truth = truth();
    List<SearchResponse.Failure> failures = answer.shards().failures();
    EngineAnswer given =
        new EngineAnswer(
            request,
            aggregations(answer),
            answer.hits().total(),
            answer.shards().total(),
            failed(answer),
            failures.stream().map(SearchResponse.Failure::index).distinct().sorted().toList(),
            failures.isEmpty() ? "" : InputException.reason(failures.get(0).reason()));
    return new AnswerJudge(indices, question, given, matched).judge(truth, tolerance);
  }

  private Truth truth() {
    TermCandidates.Narrowed narrowed =
        failed(answer) > 0
            ? TermCandidates.Narrowed.NOTHING
            : TermCandidates.find(indices, question, request, aggregations(answer));
    // A partial answer is compared with the truth of the shards that gave it. And only the order of
    // tied hits makes a whole truth depend on the layout.
    boolean sameShards =
        !answer.shards().failures().isEmpty() || request.reads().anyMatch(FieldRead.SOURCE::equals);
    Function<SearchRequest, SearchResponse> usual =
        sameShards ? indices.asEngine() : indices.anyLayout();
    Function<SearchRequest, SearchResponse> cheapest =
        narrowed.wantsOneShard() ? requireNonNull(indices.inOneShard()) : usual;
    Truth truth = Truth.of(question, body -> exactly(narrowed.apply(body), cheapest));
    // The candidates were found among the documents that the engine matches.
    return narrowed.terms().isEmpty() || matched == answer.hits().total()
        ? truth
        : Truth.of(question, body -> exactly(body, usual));
  }

  private Results exactly(ObjectNode body, Function<SearchRequest, SearchResponse> search) {
    SearchResponse truth = search.apply(indices.parser().apply(body).asExact());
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

  private static int failed(SearchResponse response) {
    return response.shards().total() - response.shards().successful();
  }

  private static Results aggregations(SearchResponse response) {
    return requireNonNullElse(response.aggregations(), Results.NONE);
  }
}
