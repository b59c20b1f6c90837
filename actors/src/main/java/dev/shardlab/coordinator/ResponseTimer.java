package dev.shardlab.coordinator;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.ActorRef;

/** Tells the coordinator how long one job waits for each node's shard searches. */
final class ResponseTimer {
  private static final class Wait {
    Instant since = Instant.EPOCH;
    int searches;
  }

  private final Clock clock;
  private final ActorRef<Coordinator.Command> coordinator;
  private final Map<Integer, Wait> byNode = new HashMap<>();

  ResponseTimer(Clock clock, ActorRef<Coordinator.Command> coordinator) {
    this.clock = clock;
    this.coordinator = coordinator;
  }

  <R> CompletableFuture<R> time(int node, CompletableFuture<R> search) {
    Wait wait = byNode.computeIfAbsent(node, first -> new Wait());
    if (wait.searches++ == 0) {
      wait.since = clock.instant();
      coordinator.tell(new Coordinator.NodeQueried(node));
    }
    return search.whenComplete(
        (result, error) -> {
          if (--wait.searches == 0) {
            coordinator.tell(
                new Coordinator.NodeAnswered(node, Duration.between(wait.since, clock.instant())));
          }
        });
  }
}
