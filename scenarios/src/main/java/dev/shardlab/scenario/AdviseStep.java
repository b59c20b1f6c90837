package dev.shardlab.scenario;

import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.Advice;
import dev.shardlab.input.Snippet;
import java.util.List;

/** {@code advise}: finds the cheapest settings that make a search's answer right. */
record AdviseStep(Snippet source, StepSearch search, AccuracyTarget target)
    implements ScenarioStep {
  static ScenarioStep parse(Snippet written, StepContext context) {
    return context
        .variables()
        .apply(written)
        .read(
            "advise",
            options -> {
              options.unsupported("reduce");
              return new AdviseStep(
                  written,
                  StepSearch.read(written, options, context),
                  new AccuracyTarget(
                      options.number("confidence", AccuracyTarget.DEFAULT.confidence()),
                      options.number("tolerance", AccuracyTarget.DEFAULT.tolerance())));
            });
  }

  @Override
  public List<StepSearch> searches() {
    return List.of(search);
  }

  @Override
  public void run(Run run) {
    run.prepare(search);
    Advice advice =
        source.blame(
            () -> run.lab().advise(search.index(), search.question(), search.whatIf(), target));
    run.report(new Outcome.Advised(search.name(), advice));
  }
}
