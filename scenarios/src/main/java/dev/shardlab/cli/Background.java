package dev.shardlab.cli;

import dev.shardlab.accuracy.Lab;
import dev.shardlab.accuracy.Load;
import dev.shardlab.accuracy.Question;
import dev.shardlab.accuracy.advice.Advice;
import dev.shardlab.accuracy.advice.Curve;
import dev.shardlab.accuracy.advice.Explainer;
import dev.shardlab.accuracy.advice.Target;
import dev.shardlab.accuracy.trial.Plan;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.layout.Layout;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.search.TermsReduce;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a page shows around one command's own outcome, so that it tells the whole story. */
record Background(Lab lab, Load load, Question question, Plan plan) {
  /** Enough for a curve's shape; its band shows how rough it is. */
  private static final int CURVE_TRIALS = 200;

  List<Outcome> around(Outcome own) {
    List<Outcome> more = new ArrayList<>();
    // Advice and explanations are about the stock reduce.
    boolean stock = plan.reduce() == null || plan.reduce() == TermsReduce.STOCK;
    if (!(own instanceof Outcome.Measured)) {
      addIfPossible(more, this::measure);
    } else if (stock && plan.trials() != null) {
      addIfPossible(more, this::advise);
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

  private Outcome measure() {
    return new Outcome.Measured(
        load.index(), lab.measure(load.index(), question, plan.withTrials(null), load.pathsSeen()));
  }

  private Outcome advise() {
    return new Outcome.Advised(
        load.index(),
        lab.advise(
            load.index(), question, plan.withTrials(null), Target.DEFAULT, load.pathsSeen()));
  }

  private Outcome explain() {
    Explainer.Subject everyTerm = new Explainer.Subject(null, List.of(), List.of());
    return new Outcome.Explained(
        load.index(), lab.explain(load.index(), question, plan, everyTerm, load.pathsSeen()));
  }

  private Outcome sweep(Advice advice, Advice.Item item) {
    Plan tried =
        plan.withTrials(
            Math.min(CURVE_TRIALS, Objects.requireNonNullElse(plan.trials(), CURVE_TRIALS)));
    List<Outcome.Swept.Point> points = new ArrayList<>();
    Curve.searches(lab.experiment(load.index(), plan, Layout.RANDOM), question, advice, item)
        .forEach(
            (value, search) ->
                points.add(
                    new Outcome.Swept.Point(
                        Json.object().put(item.setting(), value),
                        lab.measure(load.index(), search, tried, load.pathsSeen()))));
    return new Outcome.Swept(String.join(">", item.path()), points);
  }
}
