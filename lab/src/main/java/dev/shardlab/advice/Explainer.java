package dev.shardlab.advice;

import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Cut;
import dev.shardlab.engine.EngineException;
import dev.shardlab.inplace.InPlaceTruth;
import dev.shardlab.inplace.ProvedList;
import dev.shardlab.inplace.ResponseReader;
import dev.shardlab.inplace.SearchSession;
import dev.shardlab.inplace.ShardView;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.TrialShards;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Asks each shard of one layout twice about a list: for all its terms in order, and for those that
 * it sends.
 */
public final class Explainer {
  private final Experiment experiment;
  private final ExplainedList list;

  private Explainer(Experiment experiment, ExplainedList list) {
    this.experiment = experiment;
    this.list = list;
  }

  /**
   * What to explain.
   *
   * @param aggregation its name, or its path such as {@code a>b}; null for the first that is cut
   * @param within the key of one bucket of each list above it
   * @param keys empty for those of the true answer and of the reported one
   */
  public record Subject(@Nullable String aggregation, List<String> within, List<String> keys) {}

  public static List<TermExplanation> explain(
      Experiment experiment, Question question, Subject subject) {
    return new Explainer(
            experiment,
            new ExplainedList(question, experiment.parse(question.body()).aggregations(), subject))
        .explain();
  }

  /** On the shards of a real cluster, which show only their first terms. */
  public static List<TermExplanation> explain(SearchSession session, Subject subject) {
    ExplainedList list =
        new ExplainedList(session.question(), session.parsed().aggregations(), subject);
    InPlaceTruth found = InPlaceTruth.find(session, true);
    List<Object> parents = new ArrayList<>();
    RankedBuckets counted = list.in(found.truth().unfiltered(), parents::add);
    ProvedList proved =
        found.lists().stream()
            .filter(
                each ->
                    each.path().equals(list.path())
                        && each.parentKeys().equals(parents)
                        && counted.size() > 0)
            .findFirst()
            .orElseThrow(
                () ->
                    EngineException.illegalArgument(
                        "there is nothing to explain: the list has no terms there, or its truth was not found, as measure shows"));
    RankedBuckets truth =
        new RankedBuckets(
            counted.shown(),
            new Cut(
                counted.cut().keys().subList(0, counted.cut().ranked()), counted.cut().bucket()));
    RankedBuckets reported =
        list.in(
            ResponseReader.results(
                Outline.under(list.body()), session.send(list.body()).path("aggregations")));
    List<Bucket> terms = list.terms(truth, reported, counted);
    List<ShardView> shards =
        ShardView.allOf(session, proved, terms, Outline.under(list.unlimited(true)).get(0));
    return terms.stream()
        .map(
            term ->
                list.explanation(
                    term,
                    truth,
                    reported,
                    shards.stream()
                        .map(
                            shard -> {
                              RankedBuckets held = new RankedBuckets(shard.held(), Cut.NOTHING);
                              return trace(
                                  shard.index(),
                                  shard.shard(),
                                  term.key(),
                                  shard.counts().getOrDefault(term.key(), 0L),
                                  held,
                                  shard.isComplete(),
                                  list.in(shard.answer()));
                            })
                        .toList()))
        .toList();
  }

  private List<TermExplanation> explain() {
    TrialShards placement = experiment.place(0).held();
    SearchRequest all = experiment.parse(list.unlimited(false)).asExact();
    SearchRequest asSent = experiment.parse(list.unlimited(true));
    RankedBuckets truth = ranks(experiment.parse(list.body()).asExact(), experiment.together());
    RankedBuckets reported = ranks(experiment.parse(list.body()), placement);
    List<Bucket> terms = list.terms(truth, reported, ranks(all, experiment.together()));
    List<List<TermExplanation.Shard>> byShard =
        IntStream.range(0, placement.shardCount())
            .parallel()
            .mapToObj(placement::only)
            .map(
                alone -> {
                  RankedBuckets held = ranks(all, alone);
                  RankedBuckets sent = ranks(asSent, alone);
                  Snapshot shard = alone.shard(0);
                  return terms.stream()
                      .map(
                          term ->
                              trace(
                                  shard.indexName(),
                                  shard.shard(),
                                  term.key(),
                                  held.countAt(held.rankOf(term.key())),
                                  held,
                                  true,
                                  sent))
                      .toList();
                })
            .toList();
    return IntStream.range(0, terms.size())
        .mapToObj(
            term ->
                list.explanation(
                    terms.get(term),
                    truth,
                    reported,
                    byShard.stream().map(shard -> shard.get(term)).toList()))
        .toList();
  }

  /**
   * @param isComplete whether {@code held} has all the shard's terms
   */
  private static TermExplanation.Shard trace(
      String index,
      int shard,
      Object key,
      long count,
      RankedBuckets held,
      boolean isComplete,
      RankedBuckets sent) {
    Long cut =
        isComplete && sent.size() == held.size() ? null : Long.valueOf(sent.countAt(sent.size()));
    return new TermExplanation.Shard(
        index,
        shard,
        count,
        held.rankOf(key),
        isComplete ? Integer.valueOf(held.size()) : null,
        cut,
        sent.countAt(sent.rankOf(key)));
  }

  private RankedBuckets ranks(SearchRequest request, TrialShards shards) {
    return list.in(
        experiment.search(request, shards, Integer.MAX_VALUE, (round, results) -> {}).results());
  }
}
