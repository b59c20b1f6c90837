package dev.shardlab.lab;

import dev.shardlab.cause.Causes;
import dev.shardlab.engine.Engine;
import dev.shardlab.search.Traffic;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request on some indices, set beside the truth.
 *
 * @param matched how many documents the request's query finds
 * @param tolerance the relative error up to which an answer is close
 * @param isRepeatable false where trials would only repeat an answer that shows nothing
 * @param setup null if the cluster's own indices were searched as they are
 * @param traffic null unless a way to reduce was chosen
 * @param trials null unless the measurement was repeated over other layouts
 */
public record Measurement(
    Engine engine,
    int shards,
    long matched,
    List<Comparison> aggregations,
    Differences differences,
    double tolerance,
    Verdict verdict,
    Causes causes,
    boolean isRepeatable,
    @Nullable ImaginedCluster setup,
    @Nullable Traffic traffic,
    @Nullable Trials trials) {

  /** Of one trial, for which no cause is looked for. */
  public static Measurement of(
      Engine engine, int shards, long matched, List<Comparison> aggregations, double tolerance) {
    Differences differences = Differences.of(aggregations);
    return new Measurement(
        engine,
        shards,
        matched,
        aggregations,
        differences,
        tolerance,
        Verdict.of(differences, tolerance, null),
        Causes.NONE,
        true,
        null,
        null,
        null);
  }

  /** Where the comparison shows nothing, whatever it found. */
  Measurement unchecked(String reason) {
    return new Measurement(
        engine,
        shards,
        matched,
        List.of(),
        Differences.of(List.of()),
        tolerance,
        new Verdict(Verdict.Kind.UNCHECKED, reason),
        Causes.NONE,
        false,
        setup,
        null,
        null);
  }

  Measurement with(
      @Nullable ImaginedCluster imagined, @Nullable Traffic counted, @Nullable Trials repeated) {
    return new Measurement(
        engine,
        shards,
        matched,
        aggregations,
        differences,
        tolerance,
        verdict,
        causes,
        isRepeatable,
        imagined,
        counted,
        repeated);
  }
}
