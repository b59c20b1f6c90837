package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.ByQueryControl;
import dev.shardlab.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** {@code _tasks} and {@code _rethrottle}. Only reindexing and the by-query calls are tasks. */
record TaskHandlers(Cluster cluster, Tasks tasks) {
  private static final String LISTING = "cluster:monitor/tasks/lists";
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  /** Virtual time passes only in requests, so a client that polls must move it on. */
  private static final Duration SIMULATED_POLL = Duration.ofSeconds(1);

  void register(Router router) {
    String selecting = "actions nodes parent_task_id wait_for_completion group_by";
    router.add("GET /_tasks", this::list, RestRequest.TIMEOUTS, selecting, "detailed");
    router.add("GET /_tasks/{task_id}", this::get, RestRequest.TIMEOUTS, "wait_for_completion");
    router.add(
        "POST /_tasks/_cancel /_tasks/{task_id}/_cancel",
        this::cancel,
        RestRequest.TIMEOUTS,
        selecting);
    for (Task.Kind kind : Task.Kind.values()) {
      router.add(
          "POST /_" + kind.api() + "/{task_id}/_rethrottle",
          this::rethrottle,
          "requests_per_second group_by");
    }
  }

  static double requestsPerSecond(RestRequest request) {
    String text = request.string("requests_per_second", "-1");
    double pace =
        text.matches("-?\\d{1,30}(\\.\\d*)?([eE]-?\\d{1,2})?") ? Double.parseDouble(text) : 0;
    if (pace <= 0 && pace != -1) {
      throw EngineException.illegalArgument(
          "[requests_per_second] must be a float greater than 0. Use -1 to disable throttling.");
    }
    return pace == -1 ? ByQueryControl.UNTHROTTLED : pace;
  }

  private Answer list(RestRequest request) {
    List<Task> selected = select(request);
    awaitIfAsked(selected, request);
    List<JsonNode> listed =
        new ArrayList<>(describe(selected, request, request.flag("detailed", false)));
    String node = tasks.localNode();
    if (isSelected(LISTING, node, request)) {
      // The engines list this request too.
      ObjectNode own =
          Json.object()
              .put("node", node)
              .put("id", 0)
              .put("type", "transport")
              .put("action", LISTING)
              .put("start_time_in_millis", request.clock().millis());
      listed.add(
          own.put("running_time_in_nanos", 0)
              .put("cancellable", false)
              .put("cancelled", false)
              .set("headers", Json.object()));
    }
    return grouped(listed, request);
  }

  private Answer get(RestRequest request) {
    Task task = tasks.find(id(request));
    if (task == null) {
      String node = id(request).split(":", -1)[0];
      boolean known =
          cluster.state().roster().nodes().stream().map(NodeNames::of).anyMatch(node::equals);
      throw notFound(
          "task ["
              + id(request)
              + "] "
              + (known
                  ? "isn't running and hasn't stored its results"
                  : "belongs to the node ["
                      + node
                      + "] which isn't part of the cluster and there is no record of the task"));
    }
    awaitIfAsked(List.of(task), request);
    boolean completed = task.result().isDone();
    ObjectNode json =
        Json.object()
            .put("completed", completed)
            .set("task", task.toJson(request.clock().millis(), true));
    if (completed) {
      try {
        json.set("response", task.toJson(task.result().join(), cluster.options().engine()));
      } catch (CompletionException e) {
        json.set("error", Failure.of(e).toJson());
      }
    }
    return Answer.ok(json);
  }

  private Answer cancel(RestRequest request) {
    List<Task> selected = select(request);
    selected.forEach(task -> task.control().cancel());
    awaitIfAsked(selected, request);
    return grouped(describe(selected, request, false), request);
  }

  private Answer rethrottle(RestRequest request) {
    if (!request.has("requests_per_second")) {
      throw EngineException.illegalArgument("requests_per_second is a required parameter");
    }
    double pace = requestsPerSecond(request);
    List<Task> selected = select(request);
    selected.forEach(task -> task.control().rethrottle(pace));
    return grouped(describe(selected, request, true), request);
  }

  private List<Task> select(RestRequest request) {
    String id = request.has("task_id") ? id(request) : null;
    return tasks.running().stream()
        .filter(task -> id == null || task.id().equals(id))
        .filter(task -> isSelected(task.kind().action(), task.node(), request))
        .toList();
  }

  /** No task has a parent. */
  private static boolean isSelected(String action, String node, RestRequest request) {
    return request.selects("actions", action)
        && !request.has("parent_task_id")
        && (request.list("nodes").contains("_local") || request.selects("nodes", node));
  }

  private static List<JsonNode> describe(
      List<Task> selected, RestRequest request, boolean detailed) {
    return selected.stream()
        .<JsonNode>map(task -> task.toJson(request.clock().millis(), detailed))
        .toList();
  }

  private void awaitIfAsked(List<Task> selected, RestRequest request) {
    if (request.flag("wait_for_completion", false)) {
      Duration asked = Durations.parse(request.string("timeout", "30s"), "timeout");
      if (!tasks.await(
          selected, asked.compareTo(LONGEST_WAIT) < 0 ? asked : LONGEST_WAIT, request.caller())) {
        throw new EngineException(
            500,
            "timeout_exception",
            "Timed out waiting for completion of " + selected.stream().map(Task::id).toList());
      }
    } else if (cluster.options().simulation() != null) {
      tasks.await(selected, SIMULATED_POLL, request.caller());
    }
  }

  private Answer grouped(List<JsonNode> selected, RestRequest request) {
    ObjectNode json = Json.object();
    if (request.has("task_id") && selected.isEmpty()) {
      String node = id(request).split(":", -1)[0];
      EngineException failure =
          new EngineException(500, "failed_node_exception", "Failed node [" + node + "]")
              .with("node_id", node);
      json.putArray("node_failures")
          .add(
              Failure.of(failure.causedBy(notFound("task [" + id(request) + "] is not found")))
                  .toJson());
    }
    Function<JsonNode, String> id = task -> task.path("node").asText() + ":" + task.path("id");
    switch (request.string("group_by", "nodes")) {
      case "nodes" -> {
        ObjectNode nodes = json.putObject("nodes");
        for (JsonNode task : selected) {
          String name = task.path("node").asText();
          ObjectNode node =
              nodes
                  .withObjectProperty(name)
                  .setAll(new ClusterHandlers(cluster).describeNode(name));
          node.withObjectProperty("tasks").set(id.apply(task), task);
        }
      }
      case "parents" -> {
        ObjectNode byId = json.putObject("tasks");
        selected.forEach(task -> byId.set(id.apply(task), task));
      }
      case "none" -> json.putArray("tasks").addAll(selected);
      default ->
          throw EngineException.illegalArgument(
              "[group_by] must be one of [nodes], [parents] or [none]");
    }
    return Answer.ok(json);
  }

  private static String id(RestRequest request) {
    String id = request.variable("task_id");
    if (!id.matches("[^:]*:-?\\d+")) {
      throw EngineException.illegalArgument("malformed task id " + id);
    }
    return id;
  }

  private static EngineException notFound(String reason) {
    return new EngineException(404, "resource_not_found_exception", reason);
  }
}
