package dev.shardlab.bench.duel;

import java.util.List;
import java.util.Random;

/** The one source of chance, so that a seed repeats a duel. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(seed);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** Both ends are included. */
  long between(long low, long high) {
    return random.nextLong(low, high + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Favours the first choices, as real data favours a few values. */
  <T> T pickSkewed(List<T> choices) {
    return choices.get((int) (choices.size() * Math.pow(random.nextDouble(), 2)));
  }
}
