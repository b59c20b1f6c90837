package dev.shardlab.advice;

import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Placement;
import dev.shardlab.trial.Rate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Finds the lowest rung of a ladder on which all but a few of many layouts pass.
 *
 * <p>Each layout needs some rung, and the answer is an order statistic of those needs. A layout
 * that passes at the answer so far cannot change it, so nearly all are searched once; only the few
 * that fail there are bisected. The batches are fixed, so the threads do not affect the result.
 */
final class Race {
  /** Whether a layout passes on a rung. It is taken to pass on all higher ones too. */
  interface Hurdle {
    boolean passes(Placement placement, int rung);
  }

  /**
   * @param rung the ladder's length if even its top fails too often
   * @param passed on that rung, of the layouts that were tried
   */
  record Finish(int rung, Rate passed) {}

  private Race() {}

  /**
   * @param hopeless whether the answer so far is too high for the rest to be worth trying
   */
  static Finish run(
      Experiment experiment,
      String job,
      int rungs,
      int trials,
      int allowedFailures,
      Hurdle hurdle,
      IntPredicate hopeless) {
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
                Placement held = placement.held();
                return lowestPassing(start, rungs, rung -> hurdle.passes(held, rung));
              }));
      needs.sort(Comparator.reverseOrder());
      floor = needs.get(Math.min(allowedFailures, needs.size() - 1));
      if (floor == rungs || (floor > start && hopeless.test(floor))) {
        break;
      }
    }
    int rung = floor;
    return new Finish(
        rung, new Rate((int) needs.stream().filter(need -> need <= rung).count(), needs.size()));
  }

  /**
   * Gallops up from {@code start}, since a high rung costs more than a low one, and then halves.
   */
  static int lowestPassing(int start, int rungs, IntPredicate passes) {
    int failing = start - 1;
    int passing = start;
    for (long stride = 1L + start / 16; !passes.test(passing); stride *= 2) {
      if (passing == rungs - 1) {
        return rungs;
      }
      failing = passing;
      passing = (int) Math.min(rungs - 1L, passing + stride);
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
