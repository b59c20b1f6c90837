package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.layout.Layout;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Placement;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.Setup;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Truth;
import java.util.Collections;
import java.util.List;

/** Tests variants of one request against its truth, which no setting changes. */
record Judge(Experiment experiment, Truth truth, Target target) {
  /** Trials get about this many documents to search, all told, unless the target needs more. */
  private static final int DOCUMENT_BUDGET = 30_000_000;

  private static final int MOST_TRIALS = 2_000;

  /** As many trials as the data's size allows, and at least so many. */
  int affordable(int least) {
    return Math.max(
        least, (int) Math.min(MOST_TRIALS, DOCUMENT_BUDGET / (experiment.documents() + 1)));
  }

  Judge in(Setup setup) {
    return new Judge(experiment.with(setup), truth, target);
  }

  /** Whether one trial may fare otherwise than another. */
  boolean varies(Knob knob) {
    return knob.kind() == Knob.Kind.DIGEST || (knob.kind().isList() && experiment.layoutsDiffer());
  }

  boolean passes(List<Knob> knobs, SearchRequest request, Placement placement) {
    List<Comparison> answer = truth.compare(experiment.search(request, placement).results());
    return knobs.stream().allMatch(knob -> knob.meets(target, answer));
  }

  /** How often all these aggregations meet the target together, from trial {@code first} on. */
  Rate rate(List<Knob> knobs, JsonNode body, int first, int trials) {
    SearchRequest request = experiment.parse(body);
    List<Boolean> passed =
        experiment.repeat(
            "Checking", first, trials, placement -> passes(knobs, request, placement));
    return new Rate(Collections.frequency(passed, true), trials);
  }

  /** For a sketch that ignores the layout: every list above it is right where nothing is split. */
  Rate settled(Knob knob, JsonNode body) {
    Judge whole =
        experiment.canHold(experiment.documents())
            ? in(experiment.setup().withShards(1).withSegments(1).withLayout(Layout.RANDOM))
            : this;
    boolean passed =
        whole.passes(List.of(knob), experiment.parse(body), whole.experiment.together());
    return new Rate(passed ? 1 : 0, 1);
  }
}
