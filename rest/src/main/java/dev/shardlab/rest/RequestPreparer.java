package dev.shardlab.rest;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.query.ParseContext;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.shard.Write;
import java.util.List;
import java.util.Set;

/** Reads searches, writes and refreshes as their handlers do, without touching the cluster. */
record RequestPreparer(Engine engine, StoredScripts scripts) {
  PreparedRequest prepare(Router.Route route, RestRequest request) {
    PreparedRequest prepared = read(route, request);
    if (prepared instanceof PreparedRequest.Searches searches) {
      for (PreparedRequest.SearchItem asked : searches.all()) {
        if (asked.scope().pointInTime() != null) {
          throw EngineException.unsupported("[pit] in a scheduled search");
        }
        asked.parse().check(new ParseContext(engine, scripts));
      }
    }
    return prepared;
  }

  private PreparedRequest read(Router.Route route, RestRequest request) {
    String api =
        route.pattern().stream().filter(word -> word.startsWith("_")).reduce("", String::concat);
    boolean reads = request.method().equals("GET") || request.method().equals("HEAD");
    if ((api.equals("_search") || api.equals("_count")) && !request.has("scroll")) {
      ParseSearch parse =
          new ParseSearch(request.json(), request.parameters(), api.equals("_count"));
      return new PreparedRequest.Searches(
          List.of(new PreparedRequest.SearchItem(SearchHandlers.scope(request), parse)), 1);
    }
    if (Set.of("_doc", "_create", "_update").contains(api) && !reads) {
      return writes(request, List.of(DocumentHandlers.write(api, request, () -> scripts)));
    }
    return switch (api) {
      case "_msearch" -> MultiSearchHandler.read(request, engine);
      case "_bulk" -> writes(request, new BulkParser(request, engine, () -> scripts).parse());
      case "_refresh" -> new PreparedRequest.Refresh(request.indices());
      default ->
          throw EngineException.illegalArgument(
              "only searches without a scroll, _count, _msearch, _bulk, writes of one document and _refresh can be scheduled");
    };
  }

  private static PreparedRequest writes(RestRequest request, List<Write> writes) {
    return new PreparedRequest.Writes(WriteOptions.bulk(request, writes));
  }
}
