package dev.shardlab.rest;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.coordinator.Coordinator;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.ByQuery;
import dev.shardlab.operation.ByQueryControl;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks that were started through one {@link RestApi}. Safe for many threads. */
final class Tasks {
  /** Each holds one of the coordinator's places, so this leaves half of them to other requests. */
  static final int MAX_IN_BACKGROUND = Coordinator.MAX_RUNNING / 2;

  /** Beyond it the oldest result is forgotten. */
  static final int MAX_RESULTS = 1000;

  private static final Duration POLL = Duration.ofMillis(5);

  private final Cluster cluster;
  private final Map<String, Task> background = new LinkedHashMap<>();

  /** Those that a request waits for. They are forgotten once they end. */
  private final Map<String, Task> foreground = new LinkedHashMap<>();

  private long count;

  Tasks(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Runs a request to its end, unless it is for the background. */
  Task start(
      Task.Kind kind,
      String description,
      ByQuery request,
      double requestsPerSecond,
      boolean inBackground) {
    String node = localNode();
    ByQueryControl control = new ByQueryControl(requestsPerSecond);
    Task task;
    synchronized (this) {
      task =
          new Task(
              node,
              ++count,
              kind,
              description,
              cluster.options().clock().millis(),
              control,
              new CompletableFuture<>());
      if (inBackground) {
        makeRoom();
      }
      (inBackground ? background : foreground).put(task.id(), task);
    }
    try {
      if (inBackground) {
        var unused =
            cluster
                .submit(request.under(control))
                .handle(
                    (response, error) ->
                        error == null
                            ? task.result().complete(response)
                            : task.result().completeExceptionally(error));
      } else {
        task.result().complete(cluster.execute(request.under(control)));
      }
      return task;
    } catch (RuntimeException e) {
      task.result().completeExceptionally(e);
      throw e;
    } finally {
      synchronized (this) {
        foreground.remove(task.id());
      }
    }
  }

  String localNode() {
    return NodeNames.of(
        cluster.execute(session -> CompletableFuture.completedFuture(session.node())));
  }

  synchronized @Nullable Task find(String id) {
    return background.getOrDefault(id, foreground.get(id));
  }

  synchronized List<Task> running() {
    return Stream.concat(background.values().stream(), foreground.values().stream())
        .filter(task -> !task.result().isDone())
        .sorted(Comparator.comparingLong(Task::number))
        .toList();
  }

  /**
   * Whether they all end in time. The wait passes in virtual time in a simulation, and so lets them
   * work.
   */
  boolean await(List<Task> tasks, Duration longest, Caller caller) {
    return caller.withoutPermit(
        () -> {
          for (Duration left = longest;
              !tasks.stream().allMatch(task -> task.result().isDone());
              left = left.minus(POLL)) {
            if (left.isNegative()
                || left.isZero()
                || caller.hangUp().toCompletableFuture().isDone()) {
              return false;
            }
            cluster.execute(session -> session.stateAfter(POLL));
          }
          return true;
        });
  }

  private void makeRoom() {
    List<Task> finished =
        background.values().stream().filter(task -> task.result().isDone()).toList();
    if (background.size() - finished.size() >= MAX_IN_BACKGROUND) {
      throw Failure.rejected("background tasks", MAX_IN_BACKGROUND).toException();
    }
    if (background.size() >= MAX_RESULTS) {
      background.remove(finished.get(0).id());
    }
  }
}
