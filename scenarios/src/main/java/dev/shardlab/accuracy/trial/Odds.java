package dev.shardlab.accuracy.trial;

import dev.shardlab.accuracy.Verdict;
import java.util.List;
import java.util.function.Predicate;

/**
 * How an answer, or one aggregation of it, fared over many trials. A trial's error is the largest
 * relative error among the values that it reported, without its sign.
 *
 * @param rightOrder the right keys, in the right order
 * @param rightValues every reported value is exact, whether its bucket belongs or not
 * @param right keys, order and values together
 * @param boundExceeded some count was further off than the engine said that it could be
 */
public record Odds(
    Rate rightKeys,
    Rate rightOrder,
    Rate rightValues,
    Rate right,
    Rate boundExceeded,
    Quantile medianError,
    Quantile p99Error,
    double worstError) {

  public static Odds of(List<Verdict> verdicts) {
    double[] errors = verdicts.stream().mapToDouble(Odds::errorOf).sorted().toArray();
    return new Odds(
        rate(verdicts, Verdict::hasRightKeys),
        rate(verdicts, Verdict::hasRightOrder),
        rate(verdicts, verdict -> verdict.wrongValues() == 0),
        rate(verdicts, Verdict::isRight),
        rate(verdicts, verdict -> verdict.boundsExceeded() > 0),
        Quantile.of(errors, 0.5),
        Quantile.of(errors, 0.99),
        errors[errors.length - 1]);
  }

  public static double errorOf(Verdict verdict) {
    Verdict.Worst worst = verdict.worst();
    return worst == null ? 0 : Math.abs(worst.value().relativeError());
  }

  private static Rate rate(List<Verdict> verdicts, Predicate<Verdict> test) {
    return new Rate((int) verdicts.stream().filter(test).count(), verdicts.size());
  }
}
