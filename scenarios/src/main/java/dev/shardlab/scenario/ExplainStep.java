package dev.shardlab.scenario;

import dev.shardlab.advice.Explainer;
import dev.shardlab.advice.TermExplanation;
import dev.shardlab.input.Snippet;
import java.util.List;

/** {@code explain}: shows on which shards a term lost its documents. */
record ExplainStep(Snippet source, StepSearch search, Explainer.Subject subject)
    implements ScenarioStep {
  static ScenarioStep parse(Snippet written, StepContext context) {
    return context
        .variables()
        .apply(written)
        .read(
            "explain",
            options -> {
              options.unsupported("reduce", "trials");
              return new ExplainStep(
                  written,
                  StepSearch.read(written, options, context),
                  new Explainer.Subject(
                      options.string("aggregation"),
                      options.strings("in"),
                      options.strings("key")));
            });
  }

  @Override
  public List<StepSearch> searches() {
    return List.of(search);
  }

  @Override
  public void run(Run run) {
    run.prepare(search);
    List<TermExplanation> explanations =
        source.blame(
            () -> run.lab().explain(search.index(), search.question(), search.whatIf(), subject));
    run.report(new Outcome.Explained(search.name(), explanations));
  }
}
