package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.INDICES_OPTIONS;
import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.metadata.Alias;
import dev.shardlab.metadata.CreateIndex;
import dev.shardlab.metadata.DataStream;
import dev.shardlab.metadata.DataStreams;
import dev.shardlab.metadata.DeleteIndices;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.IndexSpec;
import dev.shardlab.metadata.PutMapping;
import dev.shardlab.metadata.PutSettings;
import dev.shardlab.routing.Routing;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Creating, reading and deleting indices, their mappings and their settings. */
final class IndexHandlers {
  private final Cluster cluster;
  private final Engine engine;
  private final boolean hasTypes;

  IndexHandlers(Cluster cluster) {
    this.cluster = cluster;
    this.engine = cluster.options().engine();
    this.hasTypes = engine.has(RestTraits.MAPPING_TYPES);
  }

  void register(Router router) {
    String typed = hasTypes ? "include_type_name" : "";
    String reading = INDICES_OPTIONS + " " + TIMEOUTS + " local";
    router.add("PUT /{index}", this::create, TIMEOUTS, "wait_for_active_shards", typed);
    router.add("DELETE / /{index}", this::delete, INDICES_OPTIONS, TIMEOUTS);
    router.add("HEAD /{index}", this::exists, reading, "flat_settings include_defaults", typed);
    router.add("GET /{index}", this::get, reading, "flat_settings include_defaults", typed);
    router.add(
        "GET /_mapping /_mappings /{index}/_mapping /{index}/_mappings",
        this::getMapping,
        reading,
        typed);
    router
        .add(
            "GET /_mapping/field/{fields} /{index}/_mapping/field/{fields}",
            this::getFieldMapping,
            reading,
            "include_defaults")
        .lacks("include_type_name=false");
    router
        .add(
            "PUT POST /{index}/_mapping /{index}/_mappings",
            this::putMapping,
            INDICES_OPTIONS,
            TIMEOUTS,
            typed)
        .lacks("write_index_only=false");
    router.add(
        "GET /_settings /_settings/{name} /{index}/_settings /{index}/_settings/{name}",
        this::getSettings,
        reading,
        "flat_settings include_defaults");
    router.add("PUT /{index}/_block/{block}", this::addBlock, INDICES_OPTIONS, TIMEOUTS);
    router.add(
        "PUT /_settings /{index}/_settings",
        this::putSettings,
        INDICES_OPTIONS,
        TIMEOUTS,
        "flat_settings preserve_existing");
    router
        .add("GET /_cluster/state/metadata/{index}", this::metadata, reading, "flat_settings")
        .lacks("wait_for_metadata_version wait_for_timeout");
    if (hasTypes) {
      String paths = "/{index}/_mapping/{type} /{index}/{type}/_mapping";
      router.add("GET " + paths, this::getMapping, reading, typed);
      router.add("PUT POST " + paths, this::putMapping, INDICES_OPTIONS, TIMEOUTS, typed);
    }
  }

  private Answer create(RestRequest request) {
    IndexSpec spec = IndexSpec.parse(request.json(), engine);
    String type = IndexMetadata.DEFAULT_TYPE;
    if (includesTypeName(request) && spec.mappings().size() == 1) {
      type = spec.mappings().fieldNames().next();
      spec = new IndexSpec(spec.settings(), spec.mappings().path(type), spec.aliases());
    }
    String name = request.resolve(request.variable("index"));
    cluster.change(new CreateIndex(name, request.variable("index"), spec, type, false));
    return Answer.ok(
        Json.object()
            .put("acknowledged", true)
            .put("shards_acknowledged", true)
            .put("index", name));
  }

  private Answer delete(RestRequest request) {
    if (!request.has("index")) {
      throw EngineException.validation("index / indices is missing");
    }
    cluster.change(new DeleteIndices(request.indices(IndexPattern.Expand.VISIBLE)));
    return Answer.acknowledged();
  }

  private Answer exists(RestRequest request) {
    var unused = request.indices().indices(cluster.state());
    return new Answer.Text(200, "");
  }

  private Answer get(RestRequest request) {
    DataStreams streams = cluster.state().dataStreams();
    return eachIndex(
        request,
        (index, json) -> {
          json.set("aliases", Alias.toJson(index.aliases()));
          json.set("mappings", mappings(index, request));
          putSettings(index, request, json);
          DataStream stream = streams.backedBy(index);
          if (stream != null) {
            json.put("data_stream", stream.name());
          }
        });
  }

  /** The part of the cluster state that tells clients whether an index is closed. */
  private Answer metadata(RestRequest request) {
    ObjectNode json = Json.object().put("cluster_name", ClusterHandlers.CLUSTER_NAME);
    ObjectNode indices = json.putObject("metadata").putObject("indices");
    IndexPattern pattern =
        request.indices(
            new IndexPattern(request.indexNames(), true, true, IndexPattern.Expand.OPEN));
    for (IndexMetadata index : pattern.indices(cluster.state())) {
      ObjectNode entry =
          indices.putObject(index.name()).put("state", index.closed() ? "close" : "open");
      entry.put("routing_num_shards", Routing.of(index.settings(), engine).routingShards());
      putSettings(index, request, entry);
      ObjectNode mappings = entry.putObject("mappings");
      if (!index.mapping().toJson().isEmpty()) {
        mappings.set(index.type(), index.mapping().toJson());
      }
      index.aliases().keySet().forEach(entry.putArray("aliases")::add);
    }
    return Answer.ok(json);
  }

  private Answer getMapping(RestRequest request) {
    return eachIndex(request, (index, json) -> json.set("mappings", mappings(index, request)));
  }

  private Answer getFieldMapping(RestRequest request) {
    return eachIndex(
        request,
        (index, json) -> {
          ObjectNode mappings = json.putObject("mappings");
          for (String pattern : request.list("fields")) {
            index
                .mapping()
                .matching(pattern)
                .forEach(
                    (name, field) -> {
                      ObjectNode mapping =
                          mappings.putObject(name).put("full_name", name).putObject("mapping");
                      if (!field.isMetadata()) {
                        JsonNode alias =
                            Json.object().put("type", "alias").put("path", field.path());
                        mapping.set(
                            name.substring(name.lastIndexOf('.') + 1),
                            name.equals(field.path()) ? definition(field, request) : alias);
                      }
                    });
          }
        });
  }

  private static JsonNode definition(Field field, RestRequest request) {
    return request.flag("include_defaults", false) ? field.toJsonWithDefaults() : field.toJson();
  }

  private Answer putMapping(RestRequest request) {
    JsonNode body = request.requiredJson();
    String type = request.string("type", IndexMetadata.DEFAULT_TYPE);
    boolean wrapped = includesTypeName(request) && body.size() == 1 && body.has(type);
    if (!wrapped && body.has(type) && engine.has(RestTraits.OPENSEARCH_NAMES)) {
      throw EngineException.illegalArgument("Types cannot be provided in put mapping requests");
    }
    IndexPattern indices =
        new IndexPattern(request.indexNames(), false, false, IndexPattern.Expand.VISIBLE);
    cluster.change(new PutMapping(request.indices(indices), wrapped ? body.path(type) : body));
    return Answer.acknowledged();
  }

  private Answer getSettings(RestRequest request) {
    return eachIndex(request, (index, json) -> putSettings(index, request, json));
  }

  private Answer putSettings(RestRequest request) {
    JsonNode body = request.requiredJson();
    JsonNode settings = body.path("settings").isObject() ? body.path("settings") : body;
    if (settings.isEmpty()) {
      throw EngineException.validation("no settings to update");
    }
    cluster.change(
        new PutSettings(
            request.indices(IndexPattern.Expand.VISIBLE),
            settings,
            request.flag("preserve_existing", false)));
    return Answer.acknowledged();
  }

  private Answer addBlock(RestRequest request) {
    Setting block =
        switch (request.variable("block")) {
          case "read" -> Setting.BLOCK_READ;
          case "write" -> Setting.BLOCK_WRITE;
          case "read_only" -> Setting.BLOCK_READ_ONLY;
          case "metadata" -> Setting.BLOCK_METADATA;
          case "read_only_allow_delete" ->
              throw EngineException.validation(
                  "read_only_allow_delete block is for internal use only");
          default ->
              throw EngineException.illegalArgument(
                  "No block found with name " + request.variable("block"));
        };
    ArrayNode blocked = Json.array();
    request.indices().indices(cluster.state()).stream()
        .filter(index -> !index.settings().flag(block))
        .forEach(index -> blocked.addObject().put("name", index.name()).put("blocked", true));
    cluster.change(new PutSettings(request.indices(), Json.object().put(block.key(), true), false));
    return Answer.ok(
        Json.object()
            .put("acknowledged", true)
            .put("shards_acknowledged", !blocked.isEmpty())
            .set("indices", blocked));
  }

  private void putSettings(IndexMetadata index, RestRequest request, ObjectNode json) {
    Settings shown =
        index
            .settings()
            .with(Setting.SHARDS.key(), index.shardCount())
            .with(Setting.REPLICAS.key(), index.settings().replicas())
            .with("index.uuid", index.uuid())
            .with("index.provided_name", index.providedName())
            .with("index.creation_date", index.creationMillis())
            .with("index.version.created", engine.build().indexVersionId());
    if (request.flag("human", false)) {
      shown =
          shown
              .with("index.creation_date_string", index.creationDate())
              .with("index.version.created_string", engine.version());
    }
    JsonNode selected = select(shown, request);
    if (!selected.isEmpty()) {
      json.set("settings", selected);
    }
    if (request.flag("include_defaults", false)) {
      json.set("defaults", select(shown.defaults(), request));
    }
  }

  private static JsonNode select(Settings settings, RestRequest request) {
    Map<String, JsonNode> values = new TreeMap<>(settings.values());
    values.keySet().removeIf(key -> !request.selects("name", key));
    return new Settings(values).toJson(request.flag("flat_settings", false));
  }

  private JsonNode mappings(IndexMetadata index, RestRequest request) {
    JsonNode mappings = index.mapping().toJson();
    return includesTypeName(request) && !mappings.isEmpty()
        ? Json.object().set(index.type(), mappings)
        : mappings;
  }

  private boolean includesTypeName(RestRequest request) {
    boolean included = hasTypes && request.flag("include_type_name", false);
    if (request.has("type") && !included) {
      throw EngineException.illegalArgument(
          "Types cannot be provided in mapping requests, unless the include_type_name parameter is set to true.");
    }
    return included;
  }

  private Answer eachIndex(RestRequest request, BiConsumer<IndexMetadata, ObjectNode> describe) {
    ObjectNode json = Json.object();
    request
        .indices()
        .indices(cluster.state())
        .forEach(index -> describe.accept(index, json.putObject(index.name())));
    return Answer.ok(json.removeIf(JsonNode::isEmpty));
  }
}
