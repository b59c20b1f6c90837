package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.DataStream;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** {@code _resolve/index}: the indices, aliases and data streams that some patterns name. */
record ResolveIndexHandler(Cluster cluster) {
  void register(Router router) {
    router.add("GET /_resolve/index/{index}", this::handle, RestRequest.INDICES_OPTIONS);
  }

  private Answer handle(RestRequest request) {
    ClusterState state = cluster.state();
    IndexPattern asked = request.indices();
    if (cluster.options().engine().has(IngestTraits.RESOLVE_REQUIRES_NAME)) {
      var unused = asked.indices(state);
    }
    RestRequest names = request.with(Map.of("index", String.join(",", asked.expressions())));
    ObjectNode json = Json.object();
    ArrayNode indices = json.putArray("indices");
    List<String> direct =
        asked.expressions().stream().filter(name -> !state.aliases().containsKey(name)).toList();
    if (!direct.isEmpty()) {
      new IndexPattern(direct, true, true, asked.expand())
          .indicesWithoutAliases(state)
          .forEach(index -> describe(index, state, indices.addObject()));
    }
    ArrayNode aliases = json.putArray("aliases");
    state
        .aliases()
        .forEach(
            (alias, behind) -> {
              if (names.selects("index", alias)) {
                behind.forEach(aliases.addObject().put("name", alias).putArray("indices")::add);
              }
            });
    ArrayNode streams = json.putArray("data_streams");
    for (DataStream stream : state.dataStreams().byName().values()) {
      if (names.selects("index", stream.name())) {
        ObjectNode entry = streams.addObject().put("name", stream.name());
        stream.indices().forEach(entry.putArray("backing_indices")::add);
        entry.put("timestamp_field", stream.timestampField());
      }
    }
    return Answer.ok(json);
  }

  private static void describe(IndexMetadata index, ClusterState state, ObjectNode json) {
    json.put("name", index.name());
    if (!index.aliases().isEmpty()) {
      index.aliases().keySet().forEach(json.putArray("aliases")::add);
    }
    Set<String> attributes = new TreeSet<>(Set.of(index.closed() ? "closed" : "open"));
    if (index.isHidden()) {
      attributes.add("hidden");
    }
    attributes.forEach(json.putArray("attributes")::add);
    DataStream stream = state.dataStreams().backedBy(index);
    if (stream != null) {
      json.put("data_stream", stream.name());
    }
  }
}
