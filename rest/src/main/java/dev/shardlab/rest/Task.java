package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.operation.ByQueryControl;
import dev.shardlab.operation.ByQueryResponse;
import dev.shardlab.shard.WriteOutcome;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A reindex, or an update or delete by query, that is running or has run. */
record Task(
    String node,
    long number,
    Kind kind,
    String description,
    long startMillis,
    ByQueryControl control,
    CompletableFuture<ByQueryResponse> result) {
  enum Kind {
    REINDEX("reindex"),
    UPDATE_BY_QUERY("update/byquery"),
    DELETE_BY_QUERY("delete/byquery");

    private final String action;

    Kind(String action) {
      this.action = "indices:data/write/" + action;
    }

    String action() {
      return action;
    }

    String api() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  String id() {
    return node + ":" + number;
  }

  /** As the tasks API lists it. */
  ObjectNode toJson(long nowMillis, boolean detailed) {
    ObjectNode json =
        Json.object()
            .put("node", node)
            .put("id", number)
            .put("type", "transport")
            .put("action", kind.action());
    ByQueryResponse progress =
        result.isDone() && !result.isCompletedExceptionally() ? result.join() : control.progress();
    if (detailed) {
      json.set("status", status(progress));
      json.put("description", description);
    }
    long runningMillis = result.isDone() ? progress.tookMillis() : nowMillis - startMillis;
    json.put("start_time_in_millis", startMillis)
        .put("running_time_in_nanos", TimeUnit.MILLISECONDS.toNanos(runningMillis));
    return json.put("cancellable", true)
        .put("cancelled", control.isCancelled())
        .set("headers", Json.object());
  }

  /** The response with every count, as a finished task shows it. */
  ObjectNode toJson(ByQueryResponse response, Engine engine) {
    ObjectNode json =
        Json.object()
            .put("took", response.tookMillis())
            .put("timed_out", false)
            .setAll(status(response));
    ArrayNode failures = json.putArray("failures");
    for (WriteOutcome.Refused refused : response.failures()) {
      ObjectNode failure = failures.addObject().put("index", refused.address().index());
      if (engine.has(RestTraits.MAPPING_TYPES)) {
        failure.put("type", IndexMetadata.DEFAULT_TYPE);
      }
      failure.put("id", refused.address().id()).set("cause", refused.failure().toJson());
      failure.put("status", refused.status());
    }
    return json;
  }

  private ObjectNode status(ByQueryResponse progress) {
    ObjectNode json =
        Json.object()
            .put("total", progress.total())
            .put("updated", progress.updated())
            .put("created", progress.created());
    json.put("deleted", progress.deleted())
        .put("batches", progress.batches())
        .put("version_conflicts", progress.versionConflicts());
    json.put("noops", progress.noops()).putObject("retries").put("bulk", 0).put("search", 0);
    double pace = control.requestsPerSecond();
    json.put("throttled_millis", progress.throttledMillis())
        .put(
            "requests_per_second",
            pace == ByQueryControl.UNTHROTTLED || control.isCancelled() ? -1 : pace);
    if (control.isCancelled()) {
      json.put("canceled", "by user request");
    }
    return json.put("throttled_until_millis", progress.throttledUntilMillis());
  }
}
