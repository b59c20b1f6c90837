package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.DeleteTemplates;
import dev.shardlab.metadata.PutTemplate;
import dev.shardlab.metadata.Template;
import java.util.List;

/** Storing, reading and deleting one kind of template. */
record TemplateHandlers(Cluster cluster, Template.Kind kind, String noun) {
  static void registerAll(Cluster cluster, Router router) {
    new TemplateHandlers(cluster, Template.Kind.LEGACY, "template").register(router);
    new TemplateHandlers(cluster, Template.Kind.COMPOSABLE, "index_template").register(router);
    new TemplateHandlers(cluster, Template.Kind.COMPONENT, "component_template").register(router);
  }

  private void register(Router router) {
    String one = "/_" + noun + "/{name}";
    router.add(
        "PUT POST " + one,
        this::put,
        TIMEOUTS,
        "create cause",
        kind == Template.Kind.LEGACY ? "order" : "");
    router.add("GET HEAD /_" + noun + " " + one, this::get, TIMEOUTS, "local flat_settings");
    router.add("DELETE " + one, this::delete, TIMEOUTS);
  }

  private Answer put(RestRequest request) {
    JsonNode body = request.requiredJson();
    if (request.has("order") && body instanceof ObjectNode object && !object.has("order")) {
      object.put("order", request.integer("order", 0));
    }
    Template template =
        Template.parse(kind, request.variable("name"), body, cluster.options().engine());
    cluster.change(new PutTemplate(template, request.flag("create", false)));
    return Answer.acknowledged();
  }

  private Answer get(RestRequest request) {
    boolean flat = request.flag("flat_settings", false);
    List<Template> found =
        cluster.state().templates().matching(kind, "*").stream()
            .filter(template -> request.selects("name", template.name()))
            .toList();
    int status = found.isEmpty() && request.has("name") ? 404 : 200;
    ObjectNode json = Json.object();
    if (kind == Template.Kind.LEGACY) {
      found.forEach(template -> json.set(template.name(), template.toJson(flat)));
    } else if (status == 404 && !request.variable("name").contains("*")) {
      throw new EngineException(
          404,
          "resource_not_found_exception",
          noun.replace('_', ' ') + " matching [" + request.variable("name") + "] not found");
    } else {
      ArrayNode list = json.putArray(noun + "s");
      found.forEach(
          template ->
              list.addObject().put("name", template.name()).set(noun, template.toJson(flat)));
    }
    return Answer.of(status, json);
  }

  private Answer delete(RestRequest request) {
    cluster.change(new DeleteTemplates(kind, request.variable("name")));
    return Answer.acknowledged();
  }
}
