package dev.shardlab.scenario;

import dev.shardlab.advice.Advice;
import dev.shardlab.advice.Target;
import dev.shardlab.input.Snippet;
import java.util.List;

/** {@code advise}: finds the cheapest settings that make a search's answer right. */
record AdviseStep(Snippet source, Inquiry inquiry, Target target) implements Step {
  static Step parse(Snippet written, Context context) {
    return context
        .variables()
        .apply(written)
        .read(
            "advise",
            options -> {
              options.unsupported("reduce");
              return new AdviseStep(
                  written,
                  Inquiry.read(written, options, context),
                  new Target(
                      options.number("confidence", Target.DEFAULT.confidence()),
                      options.number("tolerance", Target.DEFAULT.tolerance())));
            });
  }

  @Override
  public List<Inquiry> inquiries() {
    return List.of(inquiry);
  }

  @Override
  public void run(Run run) {
    run.prepare(inquiry);
    Advice advice =
        source.blame(
            () -> run.lab().advise(inquiry.index(), inquiry.question(), inquiry.plan(), target));
    run.report(new Outcome.Advised(inquiry.name(), advice));
  }
}
