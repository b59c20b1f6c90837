package dev.shardlab.scenario;

import dev.shardlab.advice.Explainer;
import dev.shardlab.advice.Explanation;
import dev.shardlab.input.Snippet;
import java.util.List;

/** {@code explain}: shows on which shards a term lost its documents. */
record ExplainStep(Snippet source, Inquiry inquiry, Explainer.Subject subject) implements Step {
  static Step parse(Snippet written, Context context) {
    return context
        .variables()
        .apply(written)
        .read(
            "explain",
            options -> {
              options.unsupported("reduce", "trials");
              return new ExplainStep(
                  written,
                  Inquiry.read(written, options, context),
                  new Explainer.Subject(
                      options.string("aggregation"),
                      options.strings("in"),
                      options.strings("key")));
            });
  }

  @Override
  public List<Inquiry> inquiries() {
    return List.of(inquiry);
  }

  @Override
  public void run(Run run) {
    run.prepare(inquiry);
    List<Explanation> explanations =
        source.blame(
            () -> run.lab().explain(inquiry.index(), inquiry.question(), inquiry.plan(), subject));
    run.report(new Outcome.Explained(inquiry.name(), explanations));
  }
}
