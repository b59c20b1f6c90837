package dev.shardlab.rest;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.AnalyzeRequest;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.settings.Settings;

/** {@code _analyze}, with the analyzers of an index or with the built-in ones alone. */
record AnalyzeHandler(Cluster cluster) {
  void register(Router router) {
    router.add("GET POST /_analyze /{index}/_analyze", this::handle, "index");
  }

  private Answer handle(RestRequest request) {
    IndexMetadata index =
        request.has("index")
            ? cluster.state().singleIndex(request.resolve(request.string("index", "")))
            : null;
    if (index != null) {
      index.checkOpen();
    }
    Mapping mapping =
        index != null
            ? index.mapping()
            : Mapping.parse(Json.object(), Settings.EMPTY, cluster.options().engine());
    return Answer.ok(AnalyzeRequest.answer(request.requiredJson(), mapping));
  }
}
