package dev.shardlab.accuracy;

import dev.shardlab.accuracy.trial.Experiment;
import dev.shardlab.accuracy.trial.Placement;
import dev.shardlab.accuracy.trial.Setup;
import dev.shardlab.accuracy.trial.Trials;
import dev.shardlab.engine.Engine;
import dev.shardlab.search.Traffic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request on one index, set beside the truth.
 *
 * @param matched how many documents the request's query finds
 * @param setup null if the cluster's own index was searched as it is
 * @param traffic null unless a way to reduce was chosen
 * @param trials null unless the measurement was repeated over other layouts
 */
public record Measurement(
    Engine engine,
    int shards,
    long matched,
    List<Comparison> aggregations,
    Verdict verdict,
    @Nullable Setup setup,
    @Nullable Traffic traffic,
    @Nullable Trials trials) {

  public Measurement(Engine engine, int shards, long matched, List<Comparison> aggregations) {
    this(engine, shards, matched, aggregations, Verdict.of(aggregations), null, null, null);
  }

  /** Measures the first layout of an experiment. */
  static Measurement of(Experiment experiment, Question question, boolean withTraffic) {
    Placement placement = experiment.place(0);
    Traffic[] traffic = {Traffic.NONE};
    Experiment.Answer answer =
        experiment.search(
            experiment.parse(question.body()),
            placement,
            experiment.maxBuckets(),
            (request, results) ->
                traffic[0] = withTraffic ? traffic[0].plusRound(request, results) : traffic[0]);
    // Only the order of tied hits makes the truth depend on the layout. Otherwise one shard is far
    // cheaper.
    Placement exact = question.readsSource() ? placement : experiment.together();
    List<Comparison> compared = experiment.truth(question, exact).compare(answer.results());
    return new Measurement(
        experiment.setup().engine(),
        placement.shardCount(),
        answer.matched(),
        compared,
        Verdict.of(compared),
        experiment.setup(),
        withTraffic ? traffic[0] : null,
        null);
  }

  Measurement with(Trials repeated) {
    return new Measurement(
        engine, shards, matched, aggregations, verdict, setup, traffic, repeated);
  }
}
