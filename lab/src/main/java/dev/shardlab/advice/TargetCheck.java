package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.layout.Layout;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.TrialSearch;
import dev.shardlab.trial.TrialShards;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Truth;
import java.util.Collections;
import java.util.List;

/** Tests variants of one request against its truth, which no setting changes. */
record TargetCheck(Experiment experiment, Truth truth, AccuracyTarget target) {
  /** Trials get about this many documents to search, all told, unless the target needs more. */
  private static final int DOCUMENT_BUDGET = 30_000_000;

  private static final int MOST_TRIALS = 2_000;

  /** As many trials as the data's size allows, and at least so many. */
  int affordable(int least) {
    return Math.max(
        least, (int) Math.min(MOST_TRIALS, DOCUMENT_BUDGET / (experiment.documents() + 1)));
  }

  TargetCheck in(ImaginedCluster setup) {
    return new TargetCheck(experiment.with(setup), truth, target);
  }

  /** Whether one trial may fare otherwise than another. */
  boolean varies(AccuracySetting setting) {
    return setting.kind() == AccuracySetting.Kind.DIGEST
        || (setting.kind().isList() && experiment.layoutsDiffer());
  }

  boolean passes(List<AccuracySetting> settings, SearchRequest request, TrialShards placement) {
    return meets(settings, experiment.search(request, placement).results());
  }

  /** How often all these aggregations meet the target together, from trial {@code first} on. */
  Rate rate(List<AccuracySetting> settings, JsonNode body, int first, int trials) {
    return rate(settings, new TrialSearch(experiment, body), first, trials);
  }

  Rate rate(List<AccuracySetting> settings, TrialSearch search, int first, int trials) {
    List<Boolean> passed =
        experiment.repeat(
            "Checking", first, trials, placement -> meets(settings, search.results(placement)));
    return new Rate(Collections.frequency(passed, true), trials);
  }

  /**
   * The same, but it stops half way if no trial has failed, and that shows the target to be met.
   */
  Rate rateUnlessClean(List<AccuracySetting> settings, JsonNode body, int first, int trials) {
    TrialSearch search = new TrialSearch(experiment, body);
    int half = trials / 2;
    Rate start = rate(settings, search, first, half);
    return start.count() == half && half >= target.fewestTrials()
        ? start
        : new Rate(
            start.count() + rate(settings, search, first + half, trials - half).count(), trials);
  }

  /** For a sketch that ignores the layout: every list above it is right where nothing is split. */
  Rate settled(AccuracySetting setting, JsonNode body) {
    TargetCheck whole =
        experiment.canHold(experiment.documents())
            ? in(experiment.setup().withShards(1).withSegments(1).withLayout(Layout.RANDOM))
            : this;
    boolean passed =
        whole.passes(List.of(setting), experiment.parse(body), whole.experiment.together());
    return new Rate(passed ? 1 : 0, 1);
  }

  private boolean meets(List<AccuracySetting> settings, Results results) {
    List<Comparison> answer = truth.compare(results);
    return settings.stream().allMatch(setting -> setting.meets(target, answer));
  }
}
