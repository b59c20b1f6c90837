package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.format.ByteSizes;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.CreateDataStream;
import dev.shardlab.metadata.DataStream;
import dev.shardlab.metadata.DeleteDataStreams;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.Template;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.StoreTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** {@code _data_stream}. */
record DataStreamHandlers(Cluster cluster) {
  void register(Router router) {
    String one = "/_data_stream/{name}";
    router.add("PUT " + one, this::create, RestRequest.TIMEOUTS);
    router.add(
        "GET /_data_stream " + one,
        this::get,
        RestRequest.TIMEOUTS,
        "expand_wildcards include_defaults verbose");
    router.add("GET /_data_stream/_stats " + one + "/_stats", this::stats, "expand_wildcards");
    router.add("DELETE " + one, this::delete, RestRequest.TIMEOUTS, "expand_wildcards");
  }

  private Answer create(RestRequest request) {
    cluster.change(new CreateDataStream(request.variable("name")));
    return Answer.acknowledged();
  }

  private Answer delete(RestRequest request) {
    if (request.list("name").isEmpty()) {
      throw EngineException.validation("no data stream(s) specified");
    }
    cluster.change(new DeleteDataStreams(request.list("name")));
    return Answer.acknowledged();
  }

  private Answer get(RestRequest request) {
    ClusterState state = cluster.state();
    ObjectNode json = Json.object();
    ArrayNode list = json.putArray("data_streams");
    state
        .dataStreams()
        .matching(request.list("name"), true)
        .forEach(stream -> describe(stream, state, list.addObject()));
    return Answer.ok(json);
  }

  private void describe(DataStream stream, ClusterState state, ObjectNode json) {
    json.put("name", stream.name())
        .putObject("timestamp_field")
        .put("name", stream.timestampField());
    List<IndexMetadata> indices = stream.indices().stream().map(state::index).toList();
    ArrayNode list = json.putArray("indices");
    indices.forEach(
        index -> list.addObject().put("index_name", index.name()).put("index_uuid", index.uuid()));
    Template template = Objects.requireNonNull(state.templates().composableFor(stream.name()));
    json.put("generation", stream.generation())
        .put("status", ShardHealth.of(indices).status().toUpperCase(Locale.ROOT))
        .put("template", template.name());
    if (cluster.options().engine().has(IngestTraits.ELASTIC_OPTIONS)) {
      if (template.extras().has("_meta")) {
        json.set("_meta", template.extras().get("_meta"));
      }
      json.put("hidden", false)
          .put("system", false)
          .put("allow_custom_routing", false)
          .put("replicated", false);
    }
    if (cluster.options().engine().has(RestTraits.LAZY_ROLLOVER_FLAG)) {
      json.put("rollover_on_write", false)
          .put("prefer_ilm", true)
          .put("next_generation_managed_by", "Unmanaged");
    }
  }

  private Answer stats(RestRequest request) {
    ClusterState state = cluster.state();
    boolean human = request.flag("human", false);
    ArrayNode list = Json.array();
    List<Broadcast.Part<StoreStats>> all = new ArrayList<>();
    int backing = 0;
    for (DataStream stream : state.dataStreams().matching(request.list("name"), true)) {
      IndexPattern open = new IndexPattern(stream.indices(), true, true, IndexPattern.Expand.OPEN);
      List<Broadcast.Part<StoreStats>> shards =
          cluster.execute(Broadcast.of(open, new StoreTask.Measure()));
      all.addAll(shards);
      backing += stream.indices().size();
      ObjectNode json =
          list.addObject()
              .put("data_stream", stream.name())
              .put("backing_indices", stream.indices().size());
      putSize(json, "store_size", shards, human).put("maximum_timestamp", latest(stream, shards));
    }
    ObjectNode json = Json.object();
    long copies = all.stream().mapToLong(part -> part.index().copyCount()).sum();
    json.putObject("_shards")
        .put("total", copies)
        .put("successful", all.stream().mapToInt(DataStreamHandlers::activeCopies).sum())
        .put("failed", 0);
    json.put("data_stream_count", list.size()).put("backing_indices", backing);
    return Answer.ok(putSize(json, "total_store_size", all, human).set("data_streams", list));
  }

  private static int activeCopies(Broadcast.Part<StoreStats> part) {
    return part.index().placement(part.shard()).activeNodes().size();
  }

  private static ObjectNode putSize(
      ObjectNode json, String name, List<Broadcast.Part<StoreStats>> shards, boolean human) {
    long bytes =
        shards.stream()
            .mapToLong(part -> part.outcome().orThrow().bytes() * activeCopies(part))
            .sum();
    return (human ? json.put(name, ByteSizes.print(bytes)) : json).put(name + "_bytes", bytes);
  }

  private long latest(DataStream stream, List<Broadcast.Part<StoreStats>> shards) {
    ObjectNode search = Json.object().put("size", 0);
    search
        .putObject("aggs")
        .putObject("latest")
        .putObject("max")
        .put("field", stream.timestampField());
    String open =
        shards.stream()
            .map(part -> part.index().name())
            .distinct()
            .collect(Collectors.joining(","));
    Result latest =
        Objects.requireNonNull(cluster.search(open, search).aggregations()).get("latest");
    return latest instanceof Result.Metric metric
        ? (long) Math.max(0, metric.value(Result.Metric.VALUE).orElse(0))
        : 0;
  }
}
