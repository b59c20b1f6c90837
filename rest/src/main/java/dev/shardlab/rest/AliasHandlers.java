package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.INDICES_OPTIONS;
import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.Wildcards;
import dev.shardlab.metadata.Alias;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.UpdateAliases;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Adding, reading and removing aliases. */
record AliasHandlers(Cluster cluster) {
  void register(Router router) {
    String one = "/{index}/_alias/{name} /{index}/_aliases/{name}";
    router.add("POST /_aliases", this::update, TIMEOUTS);
    router.add("PUT POST " + one, this::put, TIMEOUTS);
    router.add("PUT /_alias /{index}/_alias /{index}/_aliases", this::put, TIMEOUTS);
    router.add("PUT POST /_alias/{name} /_aliases/{name}", this::put, TIMEOUTS);
    router.add("DELETE " + one, this::delete, TIMEOUTS);
    router.add(
        "GET HEAD /_alias /_aliases /_alias/{name} /{index}/_alias /{index}/_alias/{name}",
        this::get,
        INDICES_OPTIONS,
        TIMEOUTS,
        "local");
  }

  private Answer update(RestRequest request) {
    return apply(UpdateAliases.parse(request.requiredJson(), request.clock()));
  }

  /** The body may name the index and the alias again, and then it wins. */
  private Answer put(RestRequest request) {
    return apply(
        Options.read(
            "alias",
            Options.X_CONTENT,
            request.json(),
            body -> {
              IndexPattern indices =
                  body.has("index")
                      ? IndexPattern.of(request.resolve(body.requiredString("index")))
                      : request.indices();
              List<String> names = List.of(body.string("alias", request.string("name", "")));
              if (indices.expressions().isEmpty()) {
                throw EngineException.illegalArgument("[indices] can't be empty");
              }
              return new UpdateAliases(
                  List.of(new UpdateAliases.Add(indices, names, Alias.read(body))));
            }));
  }

  private Answer delete(RestRequest request) {
    return apply(
        new UpdateAliases(
            List.of(new UpdateAliases.Remove(request.indices(), request.list("name"), null))));
  }

  private Answer apply(UpdateAliases change) {
    cluster.change(change);
    boolean flagged = cluster.options().engine().has(RestTraits.ALIAS_ERRORS_FLAG);
    return flagged
        ? Answer.ok(Json.object().put("acknowledged", true).put("errors", false))
        : Answer.acknowledged();
  }

  private Answer get(RestRequest request) {
    ObjectNode found = Json.object();
    Set<String> missing = requiredNames(request.list("name"));
    for (IndexMetadata index :
        request.indices(IndexPattern.Expand.VISIBLE).indices(cluster.state())) {
      Map<String, Alias> aliases = new TreeMap<>(index.aliases());
      aliases.keySet().removeIf(name -> !request.selects("name", name));
      missing.removeAll(aliases.keySet());
      if (!aliases.isEmpty() || !request.has("name")) {
        found.putObject(index.name()).set("aliases", Alias.toJson(aliases));
      }
    }
    if (missing.isEmpty()) {
      return Answer.ok(found);
    }
    String error =
        (missing.size() == 1 ? "alias [" : "aliases [") + String.join(",", missing) + "] missing";
    return Answer.of(404, Json.object().put("error", error).put("status", 404).setAll(found));
  }

  /** The names that must be found. A minus excludes only from the first wildcard on. */
  private static Set<String> requiredNames(List<String> expressions) {
    Set<String> names = new TreeSet<>();
    boolean afterWildcard = false;
    for (String expression : expressions) {
      boolean wildcard = expression.contains("*") || expression.equals("_all");
      afterWildcard |= wildcard;
      if (afterWildcard && expression.startsWith("-")) {
        names.removeIf(name -> Wildcards.matches(expression.substring(1), name));
      } else if (!wildcard) {
        names.add(expression);
      }
    }
    return names;
  }
}
