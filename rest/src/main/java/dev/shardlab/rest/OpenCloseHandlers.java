package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.INDICES_OPTIONS;
import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.OpenOrClose;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.shard.StoreTask;
import java.util.List;

/** {@code _open} and {@code _close}. */
record OpenCloseHandlers(Cluster cluster) {
  void register(Router router) {
    router
        .add("POST /{index}/_open", this::open, INDICES_OPTIONS, TIMEOUTS, "wait_for_active_shards")
        .lacks("wait_for_completion=true task_execution_timeout");
    router.add(
        "POST /{index}/_close", this::close, INDICES_OPTIONS, TIMEOUTS, "wait_for_active_shards");
  }

  private Answer open(RestRequest request) {
    cluster.change(new OpenOrClose(request.indices(IndexPattern.Expand.CLOSED), false));
    return Answer.ok(Json.object().put("acknowledged", true).put("shards_acknowledged", true));
  }

  private Answer close(RestRequest request) {
    IndexPattern pattern = request.indices();
    List<String> closing =
        pattern.indices(cluster.state()).stream()
            .filter(index -> !index.closed())
            .map(IndexMetadata::name)
            .toList();
    cluster.change(new OpenOrClose(pattern, true));
    if (!closing.isEmpty()) {
      // An index that is opened again shows all its writes.
      cluster.execute(
          Broadcast.of(IndexPattern.of(closing), new StoreTask.Refresh()).includingClosed());
    }
    ObjectNode json =
        Json.object().put("acknowledged", true).put("shards_acknowledged", !closing.isEmpty());
    ObjectNode indices = json.putObject("indices");
    closing.forEach(name -> indices.putObject(name).put("closed", true));
    return Answer.ok(json);
  }
}
