package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.INDICES_OPTIONS;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cache.CacheControl.Cache;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.shard.StoreTask;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Refresh, flush, force merge and clearing the caches: requests that go to every shard. */
record MaintenanceHandlers(Cluster cluster) {
  void register(Router router) {
    router.add(
        "GET POST /_refresh /{index}/_refresh",
        request -> run(request, new StoreTask.Refresh()),
        INDICES_OPTIONS);
    // There is no disk to flush to, and a flush makes nothing searchable: the shards only answer.
    router.add(
        "GET POST /_flush /{index}/_flush",
        request -> run(request, new StoreTask.Measure()),
        INDICES_OPTIONS,
        "force wait_if_ongoing");
    router.add(
        "POST /_forcemerge /{index}/_forcemerge",
        this::forceMerge,
        INDICES_OPTIONS,
        "max_num_segments only_expunge_deletes flush primary_only wait_for_completion");
    router
        .add(
            "POST /_cache/clear /{index}/_cache/clear",
            this::clearCaches,
            INDICES_OPTIONS,
            "request query fielddata fields index")
        .lacks("file=false");
  }

  /** The {@code _shards} object of a response. Copies that are not assigned count in the total. */
  static <R> ObjectNode shards(List<Broadcast.Part<R>> parts) {
    ArrayNode failures = Json.array();
    for (Broadcast.Part<R> part : parts) {
      Failure failure = part.outcome().failure();
      if (failure != null) {
        failures
            .addObject()
            .put("shard", part.shard())
            .put("index", part.index().name())
            .set("reason", failure.toJson());
      }
    }
    ObjectNode shards =
        Json.object()
            .put(
                "total",
                parts.stream()
                    .filter(Broadcast.Part::primary)
                    .mapToLong(part -> part.index().copyCount())
                    .sum());
    int successful =
        parts.stream()
            .filter(part -> part.outcome().failure() == null)
            .mapToInt(Broadcast.Part::copies)
            .sum();
    shards.put("successful", successful).put("failed", failures.size());
    return Json.object()
        .set("_shards", failures.isEmpty() ? shards : shards.set("failures", failures));
  }

  private Answer run(RestRequest request, StoreTask<?> task) {
    return Answer.ok(shards(cluster.execute(Broadcast.of(request.indices(), task))));
  }

  private Answer forceMerge(RestRequest request) {
    request.requireWaiting();
    int segments = request.integer("max_num_segments", -1);
    boolean onlyDeletes = request.flag("only_expunge_deletes", false);
    if (segments == 0 || segments < -1) {
      throw EngineException.illegalArgument(
          "[max_num_segments] must be at least 1, not " + segments);
    }
    if (onlyDeletes
        && segments > 0
        && !cluster.options().engine().has(RestTraits.MERGES_WITH_BOTH_OPTIONS)) {
      throw EngineException.validation(
          "cannot set only_expunge_deletes and max_num_segments at the same time");
    }
    List<Broadcast.Part<Long>> parts =
        cluster.execute(
            Broadcast.of(request.indices(), new StoreTask.ForceMerge(segments, onlyDeletes)));
    ObjectNode json = shards(parts);
    if (request.flag("primary_only", false)) {
      // Replicas share their primary's segments, so they are merged all the same.
      ObjectNode counts = json.withObjectProperty("_shards");
      counts
          .put("total", parts.size())
          .put("successful", parts.size() - counts.path("failed").asInt());
    }
    return Answer.ok(json);
  }

  private Answer clearCaches(RestRequest request) {
    boolean all =
        Stream.of("request", "query", "fielddata").noneMatch(cache -> request.flag(cache, false))
            && !request.has("fields");
    boolean requests = all || request.flag("request", false);
    boolean queries = all || request.flag("query", false);
    boolean fieldData = all || request.flag("fielddata", false) || request.has("fields");
    Broadcast<Boolean> clear =
        Broadcast.toCopies(
            request.indices(),
            (session, copy) ->
                session
                    .cacheStats(copy, Cache.REQUEST, requests)
                    .thenCompose(done -> session.cacheStats(copy, Cache.QUERY, queries))
                    .thenCompose(
                        done ->
                            fieldData
                                ? session.execute(copy, new StoreTask.ClearFieldData())
                                : CompletableFuture.completedFuture(true)));
    return Answer.ok(shards(cluster.execute(clear)));
  }
}
