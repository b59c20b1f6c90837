package dev.shardlab.advice;

import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.TrialShards;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Finds the first of some ascending values, each called a step, on which all but a few of many
 * layouts pass.
 *
 * <p>Each layout needs some step, and the answer is an order statistic of those needs. A layout
 * that passes at the answer so far cannot change it, so nearly all are searched once; only the few
 * that fail there are bisected. The batches are fixed, so the threads do not affect the result.
 */
final class LowestPassingValue {
  /** Whether a layout passes on a step. It is taken to pass on all higher ones too. */
  interface Test {
    boolean passes(TrialShards placement, int step);
  }

  /**
   * @param step the number of steps if even the last fails too often
   * @param passed on that step, of the layouts that were tried
   */
  record Finish(int step, Rate passed) {}

  private LowestPassingValue() {}

  /**
   * @param needsTheHighest whether the answer so far is too high for the rest to be worth trying
   */
  static Finish run(
      Experiment experiment,
      String job,
      int steps,
      int trials,
      int allowedFailures,
      Test test,
      IntPredicate needsTheHighest) {
    List<Integer> needs = new ArrayList<>();
    int floor = 0;
    while (needs.size() < trials) {
      int start = floor;
      int batch = Math.min(trials - needs.size(), Math.max(needs.size(), allowedFailures + 2));
      needs.addAll(
          experiment.carryOn(
              job,
              needs.size(),
              batch,
              trials,
              placement -> {
                TrialShards held = placement.held();
                return lowestPassing(start, steps, step -> test.passes(held, step));
              }));
      needs.sort(Comparator.reverseOrder());
      floor = needs.get(Math.min(allowedFailures, needs.size() - 1));
      if (floor == steps || (floor > start && needsTheHighest.test(floor))) {
        break;
      }
    }
    int step = floor;
    return new Finish(
        step, new Rate((int) needs.stream().filter(need -> need <= step).count(), needs.size()));
  }

  /**
   * Gallops up from {@code start}, since a high step costs more than a low one, and then halves.
   */
  static int lowestPassing(int start, int steps, IntPredicate passes) {
    int failing = start - 1;
    int passing = start;
    for (long stride = 1L + start / 16; !passes.test(passing); stride *= 2) {
      if (passing == steps - 1) {
        return steps;
      }
      failing = passing;
      passing = (int) Math.min(steps - 1L, passing + stride);
    }
    while (passing - failing > 1) {
      int middle = (failing + passing) >>> 1;
      if (passes.test(middle)) {
        passing = middle;
      } else {
        failing = middle;
      }
    }
    return passing;
  }
}
