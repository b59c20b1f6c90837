package dev.shardlab.rest;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.PutTemplate;
import dev.shardlab.metadata.Template;
import dev.shardlab.metadata.Templates;

/** What index templates would make of an index. A template in the body is tried, and not stored. */
record SimulateTemplateHandlers(Cluster cluster) {
  private static final String UNNAMED_TEMPLATE = "simulate_template";
  private static final String UNNAMED_INDEX = "simulate_template_index";

  void register(Router router) {
    router
        .add(
            "POST /_index_template/_simulate_index/{name}",
            this::forIndex,
            RestRequest.TIMEOUTS,
            "create cause")
        .lacks("include_defaults=false");
    router
        .add(
            "POST /_index_template/_simulate /_index_template/_simulate/{name}",
            this::forTemplate,
            RestRequest.TIMEOUTS,
            "create cause")
        .lacks("include_defaults=false");
  }

  private Answer forIndex(RestRequest request) {
    String index = request.variable("name");
    Templates templates = withBody(request, UNNAMED_TEMPLATE);
    Template template = templates.composableFor(index);
    return Answer.ok(
        template == null ? Json.object() : templates.simulate(template, index, engine()));
  }

  private Answer forTemplate(RestRequest request) {
    if (!request.has("name") && request.body().length == 0) {
      throw EngineException.validation(
          "either index name or index template body must be specified for simulation");
    }
    String name = request.string("name", UNNAMED_TEMPLATE);
    Templates templates = withBody(request, name);
    Template template =
        templates.matching(Template.Kind.COMPOSABLE, name).stream()
            .filter(found -> found.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    EngineException.illegalArgument(
                        "unable to simulate template [" + name + "] that does not exist"));
    return Answer.ok(templates.simulate(template, UNNAMED_INDEX, engine()));
  }

  private Templates withBody(RestRequest request, String name) {
    Templates stored = cluster.state().templates();
    if (request.body().length == 0) {
      return stored;
    }
    Template tried = Template.parse(Template.Kind.COMPOSABLE, name, request.json(), engine());
    return new PutTemplate(tried, request.flag("create", false)).applyTo(stored, engine());
  }

  private Engine engine() {
    return cluster.options().engine();
  }
}
