package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.advice.Advice.Finding;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.TrialSearch;
import dev.shardlab.trial.TrialShards;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Looks for the smallest value of one setting that meets the target. */
final class SettingSearch {
  /** Enough to show that a setting which cuts nothing does what it should. */
  private static final int SPOT_CHECKS = 2;

  private static final int COSTLY_SHARD_SIZE = 5_000;

  /**
   * @param finding never {@link Finding#ENOUGH}: the request's own value plays no part here
   * @param varies false if one trial speaks for all
   */
  record Found(Finding finding, long value, Rate met, boolean varies) {
    static Found from(ShardSizeNeeds needs, AccuracyTarget target, long terms) {
      int value = needs.least(target);
      return new Found(
          value == terms ? Finding.EVERY_TERM : Finding.RAISE,
          value,
          needs.met(value),
          needs.varies());
    }
  }

  private final TargetCheck check;
  private final Experiment experiment;
  private final AccuracySetting setting;
  private final JsonNode body;
  private final long[] candidates;
  private final int trials;
  private final int allowedFailures;
  private final NavigableMap<Integer, Integer> earlyAllowedFailures;
  private final Map<Integer, SearchRequest> requests = new ConcurrentHashMap<>();

  /**
   * @param mayPassEarly whether a value may pass before all the trials are made
   */
  SettingSearch(
      TargetCheck check,
      AccuracySetting setting,
      JsonNode body,
      long[] candidates,
      int trials,
      boolean mayPassEarly) {
    this.check = check;
    this.experiment = check.experiment();
    this.setting = setting;
    this.body = body;
    this.candidates = candidates;
    this.trials = check.varies(setting) ? trials : 1;
    this.allowedFailures = check.target().allowedFailures(this.trials);
    this.earlyAllowedFailures =
        mayPassEarly ? check.target().earlyAllowedFailures(this.trials) : new TreeMap<>();
  }

  Found run() {
    if (setting.kind().ignoresLayout()) {
      return descend();
    }
    if (setting.kind() == AccuracySetting.Kind.BOUNDED_LIST) {
      LowestPassingValue.Finish finish = race(trials, allowedFailures);
      return needsTheHighest(finish.step()) ? top() : found(finish.step(), finish.passed());
    }
    int firstLayouts = (int) Math.min(trials, Math.ceil(1 / (1 - check.target().confidence()) / 3));
    return climb(race(firstLayouts, 0).step(), firstLayouts);
  }

  /** A coarse sketch can be close by luck, so a value counts only if all above it pass too. */
  private Found descend() {
    int step = candidates.length;
    while (step > 0
        && check.settled(setting, setting.set(body, candidates[step - 1])).count() == 1) {
      step--;
    }
    return step == candidates.length
        ? new Found(Finding.UNREACHABLE, candidates[step - 1], new Rate(0, 1), false)
        : found(step, new Rate(1, 1));
  }

  private LowestPassingValue.Finish race(int layouts, int failures) {
    return LowestPassingValue.run(
        experiment,
        "Searching for " + setting.name(),
        candidates.length,
        layouts,
        failures,
        (placement, step) -> check.passes(List.of(setting), request(step), placement),
        this::needsTheHighest);
  }

  /**
   * Where more is not always better, a pass on one step says nothing sure about the next. So each
   * step has to pass by itself, on layouts that played no part in choosing it.
   */
  private Found climb(int start, int firstUnused) {
    int first = firstUnused;
    for (int step = start; !needsTheHighest(step); first += trials) {
      Rate met = confirm(step, first);
      if (met.trials() - met.count() <= allowedFailures) {
        return found(step, met);
      }
      step += setting.kind().isList() ? (int) (1 + candidates[step] / 16) : 1;
    }
    return top();
  }

  /**
   * Stops early once there are too many failures, or so few that they show the target to be met.
   */
  private Rate confirm(int step, int first) {
    TrialSearch search = new TrialSearch(experiment, setting.set(body, candidates[step]));
    int passed = 0;
    int tried = 0;
    while (tried < trials
        && tried - passed <= allowedFailures
        && tried - passed > earlyAllowedFailures.getOrDefault(tried, -1)) {
      int nextLook = Objects.requireNonNullElse(earlyAllowedFailures.higherKey(tried), trials);
      int batch = Math.min(nextLook - tried, Math.max(tried, 2 * allowedFailures + 8));
      passed += check.rate(List.of(setting), search, first + tried, batch).count();
      tried += batch;
    }
    return new Rate(passed, tried);
  }

  /**
   * Whether only the highest candidate is left. A list that needs half of each shard's terms counts
   * as needing all, if its order has no bound or the rest of the search would take long: what could
   * still be saved is not worth the risk, or the wait.
   */
  private boolean needsTheHighest(int step) {
    if (!setting.kind().isList() || step == 0 || step >= candidates.length) {
      return step >= candidates.length;
    }
    if (setting.kind() == AccuracySetting.Kind.BOUNDED_LIST
        && candidates[step] < COSTLY_SHARD_SIZE) {
      return step == candidates.length - 1;
    }
    long value = 2 * candidates[step];
    TrialShards placement = experiment.place(0).held();
    return Costs.buckets(experiment, setting.set(body, value), placement)
        == Costs.buckets(experiment, setting.set(body, value + 1), placement);
  }

  private Found top() {
    int step = candidates.length - 1;
    if (!setting.kind().isList()) {
      return new Found(Finding.UNREACHABLE, candidates[step], confirm(step, 0), true);
    }
    Rate met =
        check.rate(
            List.of(setting),
            setting.set(body, candidates[step]),
            0,
            Math.min(trials, SPOT_CHECKS));
    return met.count() == met.trials()
            && !setting.options(body).has("shard_min_doc_count")
            && !setting.outline().kind().startsWith("significant")
        ? new Found(Finding.EVERY_TERM, candidates[step], met, false)
        : uncutButUncertain(step);
  }

  /** Something else than the cut loses documents: a shard's own minimum, or its own background. */
  private Found uncutButUncertain(int step) {
    Rate met = confirm(step, 0);
    boolean enough = met.trials() - met.count() <= allowedFailures;
    return new Found(
        enough ? Finding.EVERY_TERM : Finding.UNREACHABLE,
        candidates[step],
        met,
        check.varies(setting));
  }

  private Found found(int step, Rate met) {
    return new Found(Finding.RAISE, candidates[step], met, check.varies(setting));
  }

  private SearchRequest request(int step) {
    return requests.computeIfAbsent(
        step, key -> experiment.parse(setting.set(body, candidates[step])));
  }
}
