package dev.shardlab.bench.duel;

import java.util.List;
import java.util.Random;

/** The only source of randomness, so that a seed repeats a duel. */
final class DuelRandom {
  private final Random source;

  DuelRandom(long seed) {
    source = new Random(seed);
  }

  boolean chance(double probability) {
    return source.nextDouble() < probability;
  }

  /** Both ends are included. */
  long between(long low, long high) {
    return source.nextLong(low, high + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(source.nextInt(choices.size()));
  }

  /** Favours the first choices, as real data favours a few values. */
  <T> T pickSkewed(List<T> choices) {
    return choices.get((int) (choices.size() * Math.pow(source.nextDouble(), 2)));
  }
}
