package dev.shardlab.trial;

import dev.shardlab.truth.Differences;
import java.util.List;
import java.util.function.Predicate;

/**
 * How an answer, or one aggregation of it, fared over many trials. Each figure counts only the
 * trials in which there was such a thing to compare, so a metric has no rate of right keys. A
 * trial's error is the largest relative error among the values that it reported, without its sign.
 *
 * @param rightOrder the right keys, in the right order
 * @param rightValues every reported value is exact, whether its bucket belongs or not
 * @param right keys, order and values together
 * @param close not right, but within the tolerance
 * @param boundExceeded some count was further off than the engine said that it could be
 * @param worstError NaN if no trial had a value
 */
public record Odds(
    Rate rightKeys,
    Rate rightOrder,
    Rate rightValues,
    Rate right,
    Rate close,
    Rate boundExceeded,
    Quantile medianError,
    Quantile p99Error,
    double worstError) {

  public static Odds of(List<Differences> trials, double tolerance) {
    Predicate<Differences> hasLists = trial -> trial.compared().lists() > 0;
    Predicate<Differences> hasValues = trial -> trial.values() > trial.compared().absentValues();
    double[] errors =
        trials.stream().filter(hasValues).mapToDouble(Differences::worstError).sorted().toArray();
    return new Odds(
        rate(trials, hasLists, Differences::hasRightKeys),
        rate(trials, hasLists, Differences::hasRightOrder),
        rate(trials, hasValues, trial -> trial.wrongValues() == 0),
        rate(trials, hasLists.or(hasValues), Differences::isRight),
        rate(
            trials, hasLists.or(hasValues), trial -> !trial.isRight() && trial.isWithin(tolerance)),
        rate(trials, trial -> trial.compared().bounds() > 0, trial -> trial.boundsExceeded() > 0),
        Quantile.of(errors, 0.5),
        Quantile.of(errors, 0.99),
        errors.length == 0 ? Double.NaN : errors[errors.length - 1]);
  }

  private static Rate rate(
      List<Differences> trials, Predicate<Differences> counts, Predicate<Differences> happened) {
    return new Rate(
        (int) trials.stream().filter(counts.and(happened)).count(),
        (int) trials.stream().filter(counts).count());
  }
}
