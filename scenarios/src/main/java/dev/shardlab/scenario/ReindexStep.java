package dev.shardlab.scenario;

import dev.shardlab.input.Snippet;

/** {@code reindex}: copies an index into a new one with another number of shards. */
record ReindexStep(Snippet source, String from, String to, int shards) implements Step {
  static Step parse(Snippet written, Context context) {
    Snippet step = context.variables().apply(written);
    return step.read(
        "reindex",
        options ->
            new ReindexStep(
                step,
                options.requiredString("from"),
                options.requiredString("to"),
                Context.shards(options, 1)));
  }

  @Override
  public boolean readsSource() {
    return true;
  }

  @Override
  public void run(Run run) {
    run.report(new Outcome.Reindexed(source.blame(() -> run.lab().reindex(from, to, shards))));
  }
}
