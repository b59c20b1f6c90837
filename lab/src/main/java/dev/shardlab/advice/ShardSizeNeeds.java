package dev.shardlab.advice;

import dev.shardlab.counts.CountExperiment;
import dev.shardlab.trial.Rate;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code shard_size} that each of many layouts needs, drawn from counts.
 *
 * @param needs in ascending order
 */
record ShardSizeNeeds(int[] needs, boolean varies) {
  /** Trials get about this many draws, all told, unless the target needs more. */
  private static final long DRAW_BUDGET = 10_000_000;

  private static final int MOST_TRIALS = 2_000;

  /**
   * @param occurrences of one list, which must all be right
   * @param asked how many layouts to try, or null to choose
   */
  static ShardSizeNeeds of(
      List<CountExperiment> occurrences, AccuracyTarget target, @Nullable Integer asked) {
    boolean varies = occurrences.get(0).layoutsDiffer();
    long affordable =
        DRAW_BUDGET / (1 + occurrences.stream().mapToLong(CountExperiment::work).sum());
    int trials =
        !varies
            ? 1
            : asked != null
                ? asked
                : (int) Math.max(target.fewestTrials(), Math.min(MOST_TRIALS, affordable));
    return new ShardSizeNeeds(
        IntStream.range(0, trials)
            .parallel()
            .map(
                trial ->
                    occurrences.stream().mapToInt(list -> list.need(trial)).max().orElseThrow())
            .sorted()
            .toArray(),
        varies);
  }

  Rate met(long shardSize) {
    return new Rate(
        (int)
            IntStream.of(needs)
                .filter(need -> need <= shardSize && need != CountExperiment.UNKNOWN)
                .count(),
        needs.length);
  }

  /** The least that meets the target, or {@link CountExperiment#UNKNOWN}. */
  int least(AccuracyTarget target) {
    return needs[
        needs.length - 1 - Math.min(needs.length - 1, target.allowedFailures(needs.length))];
  }
}
