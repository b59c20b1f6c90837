package dev.shardlab.rest;

import static dev.shardlab.rest.WriteOptions.COMMON;
import static dev.shardlab.rest.WriteOptions.CONDITIONS;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.operation.Bulk;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteOutcome;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Index, create, update and delete of one document, each as a bulk of one. */
record DocumentHandlers(Cluster cluster) {
  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    String document = "/{index}/_doc/{id}" + (typed ? " /{index}/{type}/{id}" : "");
    String indexing = "op_type pipeline require_alias";
    router.add(
        "PUT POST " + document, request -> index(request, "index"), COMMON, CONDITIONS, indexing);
    router.add(
        "POST /{index}/_doc" + (typed ? " /{index}/{type}" : ""),
        request -> index(request, "create"),
        COMMON,
        CONDITIONS,
        indexing);
    router.add(
        "PUT POST /{index}/_create/{id}" + (typed ? " /{index}/{type}/{id}/_create" : ""),
        this::create,
        COMMON,
        CONDITIONS,
        indexing);
    router.add(
        "POST /{index}/_update/{id}" + (typed ? " /{index}/{type}/{id}/_update" : ""),
        this::update,
        COMMON,
        CONDITIONS,
        String.join(" ", SourceFilter.PARAMETERS),
        "retry_on_conflict require_alias");
    router.add(
        "DELETE " + document,
        request ->
            run(request, new WriteOptions(request).write(Write.Action.DELETE, Write.NO_SOURCE)),
        COMMON,
        CONDITIONS);
  }

  private Answer index(RestRequest request, String defaultOpType) {
    Write.Action action = WriteOptions.action(request.string("op_type", defaultOpType));
    return run(
        request, new WriteOptions(request).write(action, new BytesRef(request.requiredBody())));
  }

  private Answer create(RestRequest request) {
    if (!request.string("op_type", "create").equals("create")) {
      throw EngineException.illegalArgument(
          "opType must be 'create', found: [" + request.string("op_type") + "]");
    }
    return index(request, "create");
  }

  private Answer update(RestRequest request) {
    return run(
        request, new WriteOptions(request).update(request.json(), cluster.state().scripts()));
  }

  private Answer run(RestRequest request, Write write) {
    Bulk bulk = WriteOptions.bulk(request, List.of(write));
    WriteOutcome outcome = cluster.execute(bulk).items().get(0);
    if (outcome instanceof WriteOutcome.Refused refused) {
      throw refused.failure().toException();
    }
    return new Answer.Streamed(
        outcome.status(),
        json -> {
          json.writeStartObject();
          WriteWriter.of(cluster.options().engine(), bulk.refresh())
              .writeFields((WriteOutcome.Done) outcome, false, json);
          json.writeEndObject();
        });
  }
}
