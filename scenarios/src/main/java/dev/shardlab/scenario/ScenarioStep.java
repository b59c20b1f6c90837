package dev.shardlab.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.engine.Engine;
import dev.shardlab.input.RequestReads;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry of a scenario's {@code steps}. */
public interface ScenarioStep {
  void run(Run run);

  /** The searches that this step measures, which decide the fields that are loaded. */
  default List<StepSearch> searches() {
    return List.of();
  }

  /** What it reads of the documents, in a cluster of this engine. */
  default RequestReads reads(Engine engine) {
    return searches().stream()
        .map(
            search ->
                search
                    .question()
                    .reads(requireNonNullElse(search.whatIf().engine(), engine))
                    .plus(search.whatIf().reads()))
        .reduce(RequestReads.of(Stream.empty()), RequestReads::plus);
  }

  /** When the log that it replays in the scenario's cluster began. */
  default Optional<Instant> firstDate() {
    return Optional.empty();
  }

  /** Whether the scenario must run under virtual time. */
  default boolean needsSimulation() {
    return false;
  }
}
