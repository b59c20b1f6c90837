package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.script.SearchTemplate;
import dev.shardlab.script.StoredScripts;
import java.util.HashMap;
import java.util.Map;

/** {@code _search/template}, {@code _msearch/template} and {@code _render/template}. */
record SearchTemplateHandlers(Cluster cluster) {
  void register(Router router) {
    router.add(
        "GET POST /_search/template /{index}/_search/template",
        this::search,
        SearchHandlers.STYLE,
        SearchHandlers.SCOPE,
        SearchHandlers.WITHOUT_EFFECT,
        "scroll explain profile");
    router.add(
        "GET POST /_msearch/template /{index}/_msearch/template",
        this::multiSearch,
        SearchHandlers.STYLE,
        SearchHandlers.SCOPE,
        SearchHandlers.WITHOUT_EFFECT,
        "max_concurrent_searches");
    router.add("GET POST /_render/template /_render/template/{id}", this::render);
  }

  private Answer search(RestRequest request) {
    JsonNode body =
        SearchTemplate.parse(request.requiredJson(), null, cluster.state().scripts()).search();
    Map<String, String> parameters = new HashMap<>(request.parameters());
    parameters.remove("profile");
    if (request.flag("profile", false) && body instanceof ObjectNode object) {
      object.put("profile", true);
    }
    return new SearchHandlers(cluster)
        .search(
            new RestRequest(
                request.method(),
                request.variables(),
                parameters,
                Json.bytes(body),
                request.caller(),
                request.clock()));
  }

  private Answer multiSearch(RestRequest request) {
    StoredScripts scripts = cluster.state().scripts();
    return new MultiSearchHandler(cluster)
        .handleEachAlone(request, line -> SearchTemplate.parse(line, null, scripts).search());
  }

  private Answer render(RestRequest request) {
    JsonNode output =
        SearchTemplate.parse(request.json(), request.string("id"), cluster.state().scripts())
            .render();
    return Answer.ok(Json.object().set("template_output", output));
  }
}
