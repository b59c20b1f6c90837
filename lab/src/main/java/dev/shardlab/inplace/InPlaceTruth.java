package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.input.remote.RemoteCluster;
import dev.shardlab.input.remote.SearchFailure;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Truth;
import dev.shardlab.truth.Unproved;
import java.util.List;
import java.util.function.Function;

/**
 * A real cluster's answer to a question, and the truth that further aggregations gave.
 *
 * @param matched how many documents the truth is about
 * @param lists those whose truth was found, in every bucket that they occur in
 */
public record InPlaceTruth(
    JsonNode response, Results answer, Truth truth, long matched, List<ProvedList> lists) {
  /**
   * @param fillsEveryBucket whether other answers than this one will be compared with the truth
   */
  public static InPlaceTruth find(SearchSession session, boolean fillsEveryBucket) {
    JsonNode response = session.start();
    List<Outline> outlines = session.question().outlines();
    Results answer = ResponseReader.results(outlines, response.path("aggregations"));
    List<RequestNode> nodes =
        RequestNode.allOf(List.of(), outlines, session.parsed().aggregations());
    boolean isWhole;
    try {
      isWhole = isWhole(session, response);
    } catch (SearchFailure failure) {
      Result gap = Unproved.because(Words.sentence(failure.reason())).asResult();
      Results none =
          new Results(
              outlines.stream()
                  .map(outline -> new Results.Entry(outline.name(), gap, null))
                  .toList());
      return new InPlaceTruth(
          response, answer, new Truth(outlines, none, none), session.matched(), List.of());
    }
    SearchBatcher batcher = new SearchBatcher(session);
    TruthFinder finder =
        new TruthFinder(
            batcher,
            fillsEveryBucket
                || Outline.byPath(outlines).values().stream().anyMatch(Outline::isPipeline));
    Results found =
        batcher.await(
            finder.level(
                nodes,
                BucketScope.ofQuery(session.matched()),
                new KnownResults(answer, isWhole ? answer : Results.NONE)));
    Reduction reduction =
        new Reduction(
            session.cluster().engine(),
            Reduction.Phase.FINAL,
            true,
            0,
            Integer.MAX_VALUE,
            SearchBudget.unlimited());
    Function<Boolean, Results> piped =
        drops ->
            new TruePipelines(reduction, finder::isTakenFromAnswer, drops)
                .apply(nodes, session.parsed().aggregations(), found);
    return new InPlaceTruth(
        response,
        answer,
        new Truth(outlines, piped.apply(true), piped.apply(false)),
        session.matched(),
        finder.lists());
  }

  /**
   * Whether the answer has every document that the truth will. An answer that lacks whole indices
   * is compared with the truth of the others.
   */
  private static boolean isWhole(SearchSession session, JsonNode response) {
    boolean mayHaveStopped = session.question().body().has("terminate_after");
    if (RemoteCluster.failedShards(response) == 0 && !mayHaveStopped) {
      return true;
    }
    List<String> failed =
        response.at("/_shards/failures").findValuesAsText("index").stream().distinct().toList();
    session.expect(session.matched(), failed);
    long others = SearchSession.total(session.prove(session.selection(), false));
    if (!failed.isEmpty() && others < session.matched()) {
      session.expect(session.matched(), List.of());
      session.expect(SearchSession.total(session.prove(session.selection(), false)), List.of());
      return false;
    }
    session.expect(others, failed);
    return !mayHaveStopped && others == SearchSession.total(response);
  }
}
