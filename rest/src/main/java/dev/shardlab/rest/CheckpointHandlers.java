package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterImage;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Shardlab's own {@code _shardlab/checkpoint}: saves all that the cluster holds, and returns to it.
 * A checkpoint shares the cluster's segments, so neither call copies a document.
 */
final class CheckpointHandlers {
  static final int MAX_CHECKPOINTS = 100;
  private static final int MAX_NAME_LENGTH = 255;

  private final Cluster cluster;
  private final Tasks tasks;
  private final Map<String, ClusterImage> saved = new TreeMap<>();

  CheckpointHandlers(Cluster cluster, Tasks tasks) {
    this.cluster = cluster;
    this.tasks = tasks;
  }

  void register(Router router) {
    String one = "/_shardlab/checkpoint/{name}";
    router.add("PUT " + one, this::save);
    router.add("POST " + one + "/_restore", this::restore);
    router.add("DELETE " + one, this::delete);
    router.add("GET /_shardlab/checkpoint", this::list);
  }

  private synchronized Answer save(RestRequest request) {
    String name = request.variable("name");
    if (name.length() > MAX_NAME_LENGTH
        || (saved.size() == MAX_CHECKPOINTS && !saved.containsKey(name))) {
      throw EngineException.illegalArgument(
          "there may be at most [%d] checkpoints, with names of up to [%d] characters"
              .formatted(MAX_CHECKPOINTS, MAX_NAME_LENGTH));
    }
    saved.put(name, ClusterImage.of(cluster));
    return Answer.acknowledged();
  }

  /** A task that went on would write into the restored indices. */
  private Answer restore(RestRequest request) {
    ClusterImage image = find(request);
    List<Task> running = tasks.running();
    running.forEach(task -> task.control().cancel());
    if (!tasks.await(running, Duration.ofMinutes(5), request.caller())) {
      throw new EngineException(
          409, "illegal_state_exception", "a cancelled task is still running");
    }
    synchronized (this) {
      image.replace(cluster);
    }
    return Answer.acknowledged();
  }

  private synchronized Answer delete(RestRequest request) {
    find(request);
    saved.remove(request.variable("name"));
    return Answer.acknowledged();
  }

  private synchronized Answer list(RestRequest request) {
    ObjectNode json = Json.object();
    saved.keySet().forEach(json.putArray("checkpoints")::add);
    return Answer.ok(json);
  }

  private synchronized ClusterImage find(RestRequest request) {
    ClusterImage image = saved.get(request.variable("name"));
    if (image == null) {
      throw new EngineException(
          404,
          "resource_not_found_exception",
          "checkpoint [" + request.variable("name") + "] is missing");
    }
    return image;
  }
}
