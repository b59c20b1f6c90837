package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.Wildcards;
import dev.shardlab.metadata.Alias;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.operation.SearchScope;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;

/** {@code _search_shards}: the copies that a search could be sent to. */
record SearchShardsHandler(Cluster cluster) {
  void register(Router router) {
    router.add(
        "GET POST /_search_shards /{index}/_search_shards",
        this::handle,
        RestRequest.INDICES_OPTIONS,
        RestRequest.TIMEOUTS,
        "local preference routing");
  }

  private Answer handle(RestRequest request) {
    SearchScope scope = SearchHandlers.scope(request);
    IntPredicate inSlice =
        Options.read(
            "search_shards",
            Options.X_CONTENT,
            request.json(),
            body ->
                Objects.requireNonNullElse(
                    body.object("slice", SearchShardsHandler::slice), place -> true));
    return Answer.ok(
        cluster.execute(
            session ->
                CompletableFuture.completedFuture(
                    describe(scope.targets(session), inSlice, scope.indices(), session.state()))));
  }

  /** Takes a shard's place among those of its index that are searched. */
  private static IntPredicate slice(Options options) {
    int id = options.integer("id", -1);
    int max = options.integer("max", -1);
    if (id < 0 || id >= max) {
      throw options.error("needs an [id] from 0 to below its [max]");
    }
    return place -> place % max == id;
  }

  private ObjectNode describe(
      List<SearchScope.Target> targets,
      IntPredicate inSlice,
      IndexPattern pattern,
      ClusterState state) {
    ObjectNode json = Json.object();
    ObjectNode nodes = json.putObject("nodes");
    ObjectNode indices = json.putObject("indices");
    ArrayNode shards = json.putArray("shards");
    for (IndexPattern.Match match : pattern.resolveOpen(state)) {
      IndexMetadata index = match.index();
      indices.set(index.name(), aliases(match, pattern));
      int place = 0;
      for (SearchScope.Target target : targets) {
        if (target.shard().index().equals(index.name()) && inSlice.test(place++)) {
          ArrayNode copies = shards.addArray();
          for (int node : target.nodes()) {
            String name = NodeNames.of(node);
            nodes.set(
                name, new ClusterHandlers(cluster).describeNode(name).put("ephemeral_id", name));
            copies
                .addObject()
                .put("state", "STARTED")
                .put("primary", index.placement(target.shard().shard()).hasPrimaryOn(node))
                .put("node", name)
                .putNull("relocating_node")
                .put("shard", target.shard().shard())
                .put("index", index.name());
          }
        }
      }
    }
    return json;
  }

  /** The aliases that the request named, and their filter as it was written. */
  private static ObjectNode aliases(IndexPattern.Match match, IndexPattern pattern) {
    ObjectNode json = Json.object();
    match.index().aliases().keySet().stream()
        .filter(
            alias ->
                pattern.expressions().stream().anyMatch(name -> Wildcards.matches(name, alias)))
        .forEach(alias -> json.withArrayProperty("aliases").add(alias));
    List<JsonNode> filters =
        match.aliases().stream().map(Alias::filter).filter(Objects::nonNull).toList();
    if (filters.size() == match.aliases().size() && filters.size() > 1) {
      json.putObject("filter").putObject("bool").putArray("should").addAll(filters);
    } else if (match.aliases().size() == 1) {
      filters.forEach(filter -> json.set("filter", filter));
    }
    return json;
  }
}
