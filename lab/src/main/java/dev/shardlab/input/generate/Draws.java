package dev.shardlab.input.generate;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** Small steps that the generators share. */
final class Draws {
  private static final Instant START = Instant.parse("2026-01-05T00:00:00Z");

  /** A prime above any count of ranks, so that multiplying by it permutes them. */
  private static final long SHUFFLE = 2_654_435_761L;

  private Draws() {}

  static <T> T oneOf(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  static double logNormal(SplittableRandom random, double median, double sigma) {
    return median * StrictMath.exp(sigma * random.nextGaussian());
  }

  static double round(double value, int decimals) {
    double scale = StrictMath.pow(10, decimals);
    return Math.round(value * scale) / scale;
  }

  /** The moment at this position of a span of days. */
  static Instant moment(double position, int days) {
    return START.plusMillis((long) (position * Duration.ofDays(days).toMillis()));
  }

  /** Ties between terms are broken by key, so a key's order must not give away its rank. */
  static long shuffled(long rank, long count) {
    return (rank + 1) * SHUFFLE % count;
  }
}
