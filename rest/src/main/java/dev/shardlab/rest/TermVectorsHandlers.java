package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.hits.termvectors.TermVectorsRequest;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.operation.Attempt;
import dev.shardlab.operation.Get;
import dev.shardlab.operation.GetTermVectors;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.Parallel;
import dev.shardlab.operation.Preference;
import dev.shardlab.shard.DocumentAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code _termvectors} and {@code _mtermvectors}. */
record TermVectorsHandlers(Cluster cluster) {
  private static final String PARAMETERS =
      TermVectorsRequest.PARAMETERS + " routing preference realtime version version_type";
  private static final String ERROR = "parse_exception";
  private static final int MAX_DOCUMENTS = 10_000;

  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    router.add(
        "GET POST /{index}/_termvectors /{index}/_termvectors/{id}"
            + (typed ? " /{index}/{type}/_termvectors /{index}/{type}/{id}/_termvectors" : ""),
        this::single,
        PARAMETERS);
    router.add(
        "GET POST /_mtermvectors /{index}/_mtermvectors"
            + (typed ? " /{index}/{type}/_mtermvectors" : ""),
        this::multi,
        PARAMETERS,
        "ids");
  }

  private Answer single(RestRequest request) {
    GetTermVectors asked = read(request, request.json());
    return Answer.ok(toJson(asked, cluster.execute(asked, request.caller().hangUp())));
  }

  private Answer multi(RestRequest request) {
    List<GetTermVectors> asked =
        Options.read(
            "mtermvectors",
            ERROR,
            request.json(),
            body -> {
              JsonNode shared = Objects.requireNonNullElse(body.node("parameters"), Json.object());
              Stream<JsonNode> byId =
                  Stream.concat(request.list("ids").stream(), body.strings("ids").stream())
                      .map(id -> Json.object().put("_id", id));
              List<JsonNode> documents = Stream.concat(body.list("docs").stream(), byId).toList();
              if (documents.isEmpty() || documents.size() > MAX_DOCUMENTS) {
                throw EngineException.validation(
                    "multi term vectors: takes from 1 to " + MAX_DOCUMENTS + " documents");
              }
              return documents.stream().map(document -> read(request, shared, document)).toList();
            });
    List<Attempt<GetTermVectors.Found>> results =
        cluster.execute(
            new Parallel<>(
                List.<Operation<GetTermVectors.Found>>copyOf(asked), Parallel.SEARCHES_AT_ONCE),
            request.caller().hangUp());
    ArrayNode docs = Json.array();
    for (int place = 0; place < asked.size(); place++) {
      GetTermVectors.Found found = results.get(place).value();
      DocumentAddress address = asked.get(place).get().address();
      docs.add(
          found != null
              ? toJson(asked.get(place), found)
              : new GetHandlers(cluster)
                  .identify(address.index(), address)
                  .set(
                      "error",
                      ErrorResponses.withRootCause(
                          Objects.requireNonNull(results.get(place).failure()))));
    }
    return Answer.ok(Json.object().set("docs", docs));
  }

  /** Each body's options replace those of the URL, and of the bodies before it. */
  private static GetTermVectors read(RestRequest request, JsonNode... bodies) {
    ObjectNode merged = Json.object();
    Stream.of(TermVectorsRequest.PARAMETERS.split(" "))
        .filter(request::has)
        .forEach(
            name -> {
              if (name.equals("fields")) {
                request.list(name).forEach(merged.putArray(name)::add);
              } else {
                merged.put(name, request.flag(name, false));
              }
            });
    for (JsonNode body : bodies) {
      if (!body.isObject() && !body.isMissingNode()) {
        throw EngineException.badRequest(ERROR, "a request for term vectors must be an object");
      }
      body.forEachEntry(merged::set);
    }
    return Options.read(
        "termvectors",
        ERROR,
        merged,
        options -> {
          Map<String, String> own = new HashMap<>();
          Stream.of("_index", "_type", "_id", "routing", "version", "version_type")
              .filter(options::has)
              .forEach(key -> own.put(key.replaceFirst("^_", ""), options.requiredString(key)));
          JsonNode artificial = options.node("doc");
          if (artificial != null && !artificial.isObject()) {
            throw options.invalid("doc", "an object");
          } else if (artificial != null) {
            own.put("id", "0"); // It only chooses a shard, where there is no routing.
          } else if (!own.containsKey("id") && !request.has("id")) {
            throw EngineException.validation("id or doc is missing");
          }
          WriteOptions address = new WriteOptions(request.with(own));
          return new GetTermVectors(
              new Get(address.address(), request.flag("realtime", true), false, address.version()),
              artificial,
              Preference.parse(request.string("preference", "")),
              TermVectorsRequest.parse(options));
        });
  }

  private ObjectNode toJson(GetTermVectors asked, GetTermVectors.Found found) {
    ObjectNode json = new GetHandlers(cluster).identify(found.index(), asked.get().address());
    if (asked.artificial() != null) {
      json.remove("_id");
    }
    json.put("_version", found.version())
        .put("found", found.vectors() != null)
        .put("took", found.tookMillis());
    return found.vectors() == null ? json : json.set("term_vectors", found.vectors());
  }
}
