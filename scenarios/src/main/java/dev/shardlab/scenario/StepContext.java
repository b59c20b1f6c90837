package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Options;
import java.nio.file.Path;

/**
 * What a step is read with.
 *
 * @param directory the scenario's, which its file names are relative to
 * @param startIsGiven whether the user set the simulated clock, which a log then leaves alone
 */
record StepContext(
    Variables variables, Path directory, ClusterOptions cluster, boolean startIsGiven) {
  long seed() {
    return cluster.seed();
  }

  /** The context of one point of a sweep. */
  StepContext with(ObjectNode values) {
    return new StepContext(variables.with(values), directory, cluster, startIsGiven);
  }

  /** A file that a step names. One from {@code --set} is relative to where the user is. */
  Path file(Snippet written) {
    Path base = variables.isFromCommandLine(written.node()) ? Path.of("") : directory;
    return written.place().resolve(base, variables.apply(written).node().asText());
  }

  static int shards(Options options, int fallback) {
    int shards = options.integer("shards", fallback);
    if (options.has("shards") && shards < 1) {
      throw options.invalid("shards", "1 or more");
    }
    return shards;
  }
}
