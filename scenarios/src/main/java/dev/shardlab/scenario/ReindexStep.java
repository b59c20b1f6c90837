package dev.shardlab.scenario;

import dev.shardlab.engine.Engine;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.mapping.FieldRead;
import java.util.stream.Stream;

/** {@code reindex}: copies an index into a new one with another number of shards. */
record ReindexStep(Snippet source, String from, String to, int shards) implements ScenarioStep {
  static ScenarioStep parse(Snippet written, StepContext context) {
    Snippet step = context.variables().apply(written);
    return step.read(
        "reindex",
        options ->
            new ReindexStep(
                step,
                options.requiredString("from"),
                options.requiredString("to"),
                StepContext.shards(options, 1)));
  }

  @Override
  public RequestReads reads(Engine engine) {
    return RequestReads.of(Stream.of(FieldRead.SOURCE));
  }

  @Override
  public void run(Run run) {
    run.report(
        new Outcome.Reindexed(source.blame(() -> run.lab().loader().reindex(from, to, shards))));
  }
}
