package dev.shardlab.rest;

import static dev.shardlab.rest.WriteOptions.COMMON;
import static dev.shardlab.rest.WriteOptions.CONDITIONS;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.operation.Bulk;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteOutcome;
import java.util.List;
import java.util.function.Supplier;
import org.apache.lucene.util.BytesRef;

/** Index, create, update and delete of one document, each as a bulk of one. */
record DocumentHandlers(Cluster cluster) {
  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    String document = "/{index}/_doc/{id}" + (typed ? " /{index}/{type}/{id}" : "");
    addIndexing(router, "PUT POST " + document, "_doc");
    addIndexing(router, "POST /{index}/_doc" + (typed ? " /{index}/{type}" : ""), "_doc");
    addIndexing(
        router,
        "PUT POST /{index}/_create/{id}" + (typed ? " /{index}/{type}/{id}/_create" : ""),
        "_create");
    router
        .add(
            "POST /{index}/_update/{id}" + (typed ? " /{index}/{type}/{id}/_update" : ""),
            request -> run("_update", request),
            COMMON,
            CONDITIONS,
            String.join(" ", SourceFilter.PARAMETERS),
            "retry_on_conflict require_alias doc_as_upsert")
        .lacks(WriteOptions.LACKING, "lang=painless");
    router.add("DELETE " + document, request -> run("_doc", request), COMMON, CONDITIONS);
  }

  /** The write that a request to {@code _doc}, {@code _create} or {@code _update} stands for. */
  static Write write(String api, RestRequest request, Supplier<StoredScripts> scripts) {
    WriteOptions options = new WriteOptions(request);
    if (api.equals("_update")) {
      return options.update(request.json(), scripts.get());
    }
    if (request.method().equals("DELETE")) {
      return options.write(Write.Action.DELETE, Write.NO_SOURCE);
    }
    boolean creates = api.equals("_create");
    String type =
        request.string(
            "op_type", creates || !request.variables().containsKey("id") ? "create" : "index");
    if (creates && !type.equals("create")) {
      throw EngineException.illegalArgument("opType must be 'create', found: [" + type + "]");
    }
    return options.write(WriteOptions.action(type), new BytesRef(request.requiredBody()));
  }

  private Answer run(String api, RestRequest request) {
    Write write = write(api, request, () -> cluster.state().scripts());
    Bulk bulk = WriteOptions.bulk(request, List.of(write));
    WriteOutcome outcome = cluster.execute(bulk).items().get(0);
    if (outcome instanceof WriteOutcome.Refused refused) {
      throw refused.failure().toException();
    }
    return new Answer.Streamed(
        outcome.status(),
        json -> {
          json.writeStartObject();
          WriteResponseWriter.of(cluster.options().engine(), bulk.refresh())
              .writeFields((WriteOutcome.Done) outcome, false, json);
          json.writeEndObject();
        });
  }

  private void addIndexing(Router router, String addresses, String endpoint) {
    router
        .add(
            addresses,
            request -> run(endpoint, request),
            COMMON,
            CONDITIONS,
            "op_type pipeline require_alias")
        .lacks(WriteOptions.LACKING);
  }
}
