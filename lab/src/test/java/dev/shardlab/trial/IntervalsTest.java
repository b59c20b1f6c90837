package dev.shardlab.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardlab.advice.AccuracyTarget;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntervalsTest {
  @Test
  void rate_withNoFailure_hasTheClosedFormBound() {
    assertThat(new Rate(100, 100).low()).isCloseTo(Math.pow(0.025, 0.01), within(1e-6));
    assertThat(new Rate(100, 100).high()).isEqualTo(1);
    assertThat(new Rate(0, 100).high()).isCloseTo(1 - Math.pow(0.025, 0.01), within(1e-6));
    assertThat(new Rate(0, 100).low()).isZero();
  }

  @Test
  void rate_leavesTwoAndAHalfPercentBeyondEachEnd() {
    Rate rate = new Rate(7, 20);
    assertThat(1 - atMost(6, 20, rate.low())).isCloseTo(0.025, within(1e-6));
    assertThat(atMost(7, 20, rate.high())).isCloseTo(0.025, within(1e-6));
  }

  @Test
  void quantile_isBracketedByOrderStatistics() {
    double[] sample = IntStream.rangeClosed(1, 100).asDoubleStream().toArray();
    assertThat(Quantile.of(sample, 0.5)).isEqualTo(new Quantile(50, 40, 61));
    assertThat(Quantile.of(sample, 0.99)).isEqualTo(new Quantile(99, 97, Double.POSITIVE_INFINITY));
  }

  @Test
  void target_allowsOnlyFailuresThatABadSettingWouldRarelyStayWithin() {
    assertThat(AccuracyTarget.DEFAULT.fewestTrials()).isEqualTo(299);
    for (int trials : List.of(299, 500, 2_000)) {
      int allowed = AccuracyTarget.DEFAULT.allowedFailures(trials);
      assertThat(atMost(allowed, trials, 0.01)).isLessThanOrEqualTo(0.05);
      assertThat(atMost(allowed + 1, trials, 0.01)).isGreaterThan(0.05);
    }
  }

  private static double atMost(int count, int trials, double chance) {
    double term = Math.pow(1 - chance, trials);
    double sum = term;
    for (int next = 1; next <= count; next++) {
      term *= (trials - next + 1.0) / next * chance / (1 - chance);
      sum += term;
    }
    return sum;
  }
}
