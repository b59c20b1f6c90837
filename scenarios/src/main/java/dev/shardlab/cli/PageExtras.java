package dev.shardlab.cli;

import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.Advice;
import dev.shardlab.advice.Curve;
import dev.shardlab.advice.Explainer;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Load;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a page shows around one command's own outcome, so that it tells the whole story. */
record PageExtras(Lab lab, Load load, Question question, WhatIf whatIf) {
  /** Enough for a curve's shape; its band shows how rough it is. */
  private static final int CURVE_TRIALS = 200;

  List<Outcome> around(Outcome own) {
    List<Outcome> more = new ArrayList<>();
    // Advice and explanations are about the stock reduce.
    boolean stock = whatIf.reduce() == null || whatIf.reduce() == TermsReduce.STOCK;
    if (!(own instanceof Outcome.Measured measured)) {
      addIfPossible(
          more,
          () ->
              measure(
                  own instanceof Outcome.Advised advised
                      ? advised.advice().target().tolerance()
                      : Verdict.DEFAULT_TOLERANCE));
    } else if (stock && whatIf.trials() != null) {
      addIfPossible(more, () -> advise(measured.measurement().tolerance()));
    }
    if (stock && !(own instanceof Outcome.Explained)) {
      addIfPossible(more, this::explain);
    }
    for (Outcome outcome : Stream.concat(Stream.of(own), more.stream()).toList()) {
      if (outcome instanceof Outcome.Advised advised) {
        advised.advice().items().stream()
            .filter(item -> item.advised() > item.current())
            .forEach(item -> addIfPossible(more, () -> sweep(advised.advice(), item)));
      }
    }
    return more;
  }

  /**
   * The search was accepted once, so a refusal means that it has no list to explain, or too many
   * buckets.
   */
  private static void addIfPossible(List<Outcome> outcomes, Supplier<Outcome> work) {
    try {
      outcomes.add(work.get());
    } catch (InputException notApplicable) {
      // The page does without this section.
    }
  }

  private Outcome measure(double tolerance) {
    return new Outcome.Measured(
        load.index(), lab.measure(load.index(), question, whatIf.withTrials(null), tolerance));
  }

  private Outcome advise(double tolerance) {
    return new Outcome.Advised(
        load.index(),
        lab.advise(
            load.index(),
            question,
            whatIf.withTrials(null),
            new AccuracyTarget(AccuracyTarget.DEFAULT.confidence(), tolerance)));
  }

  private Outcome explain() {
    Explainer.Subject everyTerm = new Explainer.Subject(null, List.of(), List.of());
    return new Outcome.Explained(
        load.index(), lab.explain(load.index(), question, whatIf, everyTerm));
  }

  private Outcome sweep(Advice advice, Advice.Item item) {
    WhatIf tried =
        whatIf.withTrials(
            Math.min(CURVE_TRIALS, Objects.requireNonNullElse(whatIf.trials(), CURVE_TRIALS)));
    List<Outcome.Swept.Point> points = new ArrayList<>();
    Curve.searches(lab.experiment(load.index(), whatIf, Layout.RANDOM), question, advice, item)
        .forEach(
            (value, search) ->
                points.add(
                    new Outcome.Swept.Point(
                        Json.object().put(item.setting(), value),
                        lab.measure(load.index(), search, tried, advice.target().tolerance()))));
    return new Outcome.Swept(String.join(">", item.path()), points);
  }
}
