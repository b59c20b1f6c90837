package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.operation.ExplainDocument;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.Preference;
import dev.shardlab.shard.DocumentAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code _explain}. */
record ExplainHandler(Cluster cluster) {
  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    router.add(
        "GET POST /{index}/_explain/{id}" + (typed ? " /{index}/{type}/{id}/_explain" : ""),
        this::handle,
        RestRequest.QUERY_STRING,
        "routing preference stored_fields",
        String.join(" ", SourceFilter.PARAMETERS));
  }

  private Answer handle(RestRequest request) {
    if (!request.has("q") && !request.json().has("query") && request.json().isEmpty()) {
      throw EngineException.validation("query is missing");
    }
    DocumentAddress address = new WriteOptions(request).address();
    Preference preference = Preference.parse(request.string("preference", ""));
    Map<String, String> queryString = new HashMap<>(request.parameters());
    queryString.keySet().retainAll(List.of(RestRequest.QUERY_STRING.split(" ")));
    ObjectNode found =
        cluster.execute(
            new ParseSearch(request.json(), queryString, true)
                .then(parsed -> new ExplainDocument(address, preference, parsed)),
            request.caller().hangUp());
    GetHandlers documents = new GetHandlers(cluster);
    ObjectNode json =
        documents
            .identify(cluster.state().singleIndex(address.index()).name(), address)
            .put("matched", false)
            .setAll(found);
    if (!found.isEmpty()
        && (request.has("stored_fields")
            || SourceFilter.fromParameters(request.parameters()) != null)) {
      json.set(
          "get",
          documents
              .show(request.with(Map.of("realtime", "false")))
              .without(List.of("_index", "_type", "_id", "_version")));
    }
    return Answer.of(found.isEmpty() ? 404 : 200, json);
  }
}
