package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.advice.Advice.Finding;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Placement;
import dev.shardlab.trial.Rate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Looks for the smallest value of one knob that meets the target. */
final class SettingSearch {
  /** Enough to show that a setting which cuts nothing does what it should. */
  private static final int SPOT_CHECKS = 2;

  private static final int COSTLY_SHARD_SIZE = 5_000;

  /**
   * @param finding never {@link Finding#ENOUGH}: the request's own value plays no part here
   * @param varies false if one trial speaks for all
   */
  record Found(Finding finding, long value, Rate met, boolean varies) {}

  private final Judge judge;
  private final Experiment experiment;
  private final Knob knob;
  private final JsonNode body;
  private final long[] ladder;
  private final int trials;
  private final int allowedFailures;
  private final Map<Integer, SearchRequest> requests = new ConcurrentHashMap<>();

  SettingSearch(Judge judge, Knob knob, JsonNode body, long[] ladder, int trials) {
    this.judge = judge;
    this.experiment = judge.experiment();
    this.knob = knob;
    this.body = body;
    this.ladder = ladder;
    this.trials = judge.varies(knob) ? trials : 1;
    this.allowedFailures = judge.target().allowedFailures(this.trials);
  }

  Found run() {
    if (knob.kind().ignoresLayout()) {
      return descend();
    }
    if (knob.kind() == Knob.Kind.BOUNDED_LIST) {
      Race.Finish finish = race(trials, allowedFailures);
      return isHopeless(finish.rung()) ? top() : found(finish.rung(), finish.passed());
    }
    int scouts = (int) Math.min(trials, Math.ceil(1 / (1 - judge.target().confidence()) / 3));
    return climb(race(scouts, 0).rung(), scouts);
  }

  /** A coarse sketch can be close by luck, so a value counts only if all above it pass too. */
  private Found descend() {
    int rung = ladder.length;
    while (rung > 0 && judge.settled(knob, knob.set(body, ladder[rung - 1])).count() == 1) {
      rung--;
    }
    return rung == ladder.length
        ? new Found(Finding.UNREACHABLE, ladder[rung - 1], new Rate(0, 1), false)
        : found(rung, new Rate(1, 1));
  }

  private Race.Finish race(int layouts, int failures) {
    return Race.run(
        experiment,
        "Searching for " + knob.name(),
        ladder.length,
        layouts,
        failures,
        (placement, rung) -> judge.passes(List.of(knob), request(rung), placement),
        this::isHopeless);
  }

  /**
   * Where more is not always better, a pass on one rung says nothing sure about the next. So each
   * rung has to pass by itself, on layouts that played no part in choosing it.
   */
  private Found climb(int start, int firstUnused) {
    int first = firstUnused;
    for (int rung = start; !isHopeless(rung); first += trials) {
      Rate met = confirm(rung, first);
      if (met.trials() - met.count() <= allowedFailures) {
        return found(rung, met);
      }
      rung += knob.kind().isList() ? (int) (1 + ladder[rung] / 16) : 1;
    }
    return top();
  }

  /** Stops early once there are too many failures. */
  private Rate confirm(int rung, int first) {
    JsonNode candidate = knob.set(body, ladder[rung]);
    int passed = 0;
    int tried = 0;
    while (tried < trials && tried - passed <= allowedFailures) {
      int batch = Math.min(trials - tried, Math.max(tried, 2 * allowedFailures + 8));
      passed += judge.rate(List.of(knob), candidate, first + tried, batch).count();
      tried += batch;
    }
    return new Rate(passed, tried);
  }

  /**
   * Whether only the top of the ladder is left. A list that needs half of each shard's terms counts
   * as needing all, if its order has no bound or the rest of the search would take long: what could
   * still be saved is not worth the risk, or the wait.
   */
  private boolean isHopeless(int rung) {
    if (!knob.kind().isList() || rung == 0 || rung >= ladder.length) {
      return rung >= ladder.length;
    }
    if (knob.kind() == Knob.Kind.BOUNDED_LIST && ladder[rung] < COSTLY_SHARD_SIZE) {
      return rung == ladder.length - 1;
    }
    long value = 2 * ladder[rung];
    Placement placement = experiment.place(0).held();
    return Costs.buckets(experiment, knob.set(body, value), placement)
        == Costs.buckets(experiment, knob.set(body, value + 1), placement);
  }

  private Found top() {
    int rung = ladder.length - 1;
    if (!knob.kind().isList()) {
      return new Found(Finding.UNREACHABLE, ladder[rung], confirm(rung, 0), true);
    }
    Rate met =
        judge.rate(List.of(knob), knob.set(body, ladder[rung]), 0, Math.min(trials, SPOT_CHECKS));
    return met.count() == met.trials()
            && !knob.options(body).has("shard_min_doc_count")
            && !knob.outline().kind().startsWith("significant")
        ? new Found(Finding.EVERY_TERM, ladder[rung], met, false)
        : uncutButUncertain(rung);
  }

  /** Something else than the cut loses documents: a shard's own minimum, or its own background. */
  private Found uncutButUncertain(int rung) {
    Rate met = confirm(rung, 0);
    boolean enough = met.trials() - met.count() <= allowedFailures;
    return new Found(
        enough ? Finding.EVERY_TERM : Finding.UNREACHABLE, ladder[rung], met, judge.varies(knob));
  }

  private Found found(int rung, Rate met) {
    return new Found(Finding.RAISE, ladder[rung], met, judge.varies(knob));
  }

  private SearchRequest request(int rung) {
    return requests.computeIfAbsent(rung, key -> experiment.parse(knob.set(body, ladder[rung])));
  }
}
