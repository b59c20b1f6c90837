package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.mapping.Field;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.operation.Attempt;
import dev.shardlab.operation.Get;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.Parallel;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.shard.DocumentAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Get, exists, {@code _source} and {@code _mget}. */
record GetHandlers(Cluster cluster) {
  private static final int MGET_CONCURRENCY = 32;

  private static final int MAX_ITEMS = 100_000;

  /** One get, and what to show of its document. */
  private record Item(Get get, SourceFilter source, List<String> storedFields) {}

  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    String common =
        "routing preference realtime refresh stored_fields "
            + String.join(" ", SourceFilter.PARAMETERS);
    router.add(
        "GET HEAD /{index}/_doc/{id}" + (typed ? " /{index}/{type}/{id}" : ""),
        this::get,
        common,
        "version version_type");
    router.add(
        "GET HEAD /{index}/_source/{id}" + (typed ? " /{index}/{type}/{id}/_source" : ""),
        this::source,
        common,
        "version version_type");
    router.add(
        "GET POST /_mget /{index}/_mget" + (typed ? " /{index}/{type}/_mget" : ""),
        this::multiGet,
        common);
  }

  private Answer get(RestRequest request) {
    Item item = itemShowing(request, null);
    Get.Result result = cluster.execute(item.get());
    return Answer.of(result.document() == null ? 404 : 200, toJson(item, result));
  }

  /** The body that a get with this request's path and parameters answers. */
  ObjectNode show(RestRequest request) {
    Item item = itemShowing(request, null);
    return toJson(item, cluster.execute(item.get()));
  }

  private Answer source(RestRequest request) {
    Item item = itemShowing(request, null);
    if (!item.source().enabled()) {
      throw EngineException.validation("fetching source can not be disabled");
    }
    Get.Result result = cluster.execute(item.get());
    StoredDocument document = result.document();
    byte[] source = document == null ? null : document.source();
    if (source == null) {
      String what = document == null ? "Document" : "Source";
      throw new EngineException(
          404,
          "resource_not_found_exception",
          what + " not found [" + request.string("index") + "]/[" + request.string("id") + "]");
    }
    return new Answer.Streamed(200, json -> json.writeRawValue(shown(source, item, result)));
  }

  private Answer multiGet(RestRequest request) {
    List<Item> items = new ArrayList<>();
    Options.read(
        "mget",
        Options.PARSING,
        request.json(),
        body -> {
          if (body.list("docs").size() + body.list("ids").size() > MAX_ITEMS) {
            throw EngineException.validation("[_mget] takes at most [" + MAX_ITEMS + "] documents");
          }
          body.list("docs")
              .forEach(
                  document ->
                      items.add(
                          Options.read(
                              "docs",
                              "parse_exception",
                              document,
                              options -> item(request, options))));
          body.strings("ids")
              .forEach(id -> items.add(itemShowing(request.with(Map.of("id", id)), null)));
          return items;
        });
    if (items.isEmpty()) {
      throw EngineException.validation("no documents to get");
    }
    List<Attempt<Get.Result>> results =
        cluster.execute(
            new Parallel<>(
                items.stream().<Operation<Get.Result>>map(Item::get).toList(), MGET_CONCURRENCY));
    return new Answer.Streamed(
        200,
        json -> {
          json.writeStartObject();
          json.writeArrayFieldStart("docs");
          for (int place = 0; place < items.size(); place++) {
            Json.write(toJson(items.get(place), results.get(place)), json);
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  private static String shown(byte[] source, Item item, Get.Result result) {
    return new String(result.index().mapping().shownSource(item.source()).apply(source), UTF_8);
  }

  private ObjectNode toJson(Item item, Attempt<Get.Result> result) {
    DocumentAddress address = item.get().address();
    return result.value() != null
        ? toJson(item, result.value())
        : identify(address.index(), address)
            .set("error", ErrorResponses.withRootCause(requireNonNull(result.failure())));
  }

  private Item item(RestRequest request, Options document) {
    Map<String, String> own = new HashMap<>();
    List<String> keys =
        new ArrayList<>(
            List.of("_index", "_id", "routing", "version", "version_type", "stored_fields"));
    if (cluster.options().engine().has(RestTraits.MAPPING_TYPES)) {
      keys.add("_type");
    }
    keys.stream()
        .filter(document::has)
        .forEach(
            key -> own.put(key.replaceFirst("^_", ""), String.join(",", document.strings(key))));
    return itemShowing(
        request.with(own),
        document.has("_source") ? SourceFilter.parse(document.required("_source")) : null);
  }

  private static Item itemShowing(RestRequest request, @Nullable SourceFilter own) {
    DocumentAddress address = new WriteOptions(request).address();
    var unused = address.requiredId();
    Long version = new WriteOptions(request).version();
    List<String> stored = request.list("stored_fields");
    SourceFilter asked = own != null ? own : SourceFilter.fromParameters(request.parameters());
    SourceFilter byDefault =
        stored.isEmpty() || stored.contains("_source") ? SourceFilter.ALL : SourceFilter.NONE;
    return new Item(
        new Get(address, request.flag("realtime", true), request.flag("refresh", false), version),
        requireNonNullElse(asked, byDefault),
        stored);
  }

  private ObjectNode toJson(Item item, Get.Result result) {
    ObjectNode json = identify(result.index().name(), item.get().address());
    StoredDocument document = result.document();
    if (document == null) {
      return json.put("found", false);
    }
    json.put("_version", document.version())
        .put("_seq_no", document.seqNo())
        .put("_primary_term", document.primaryTerm());
    // The routing is a stored field, and the engines read none unless they need one.
    if (document.routing() != null && (item.source().enabled() || !item.storedFields().isEmpty())) {
      json.put("_routing", document.routing());
    }
    byte[] source = document.source();
    if (source != null
        && item.source().enabled()
        && !document.ignored().isEmpty()
        && cluster.options().engine().has(MappingTraits.GET_SHOWS_IGNORED)) {
      // The engines store them in the order of a hash set that grows from its default size.
      Set<String> names = new HashSet<>();
      names.addAll(document.ignored());
      names.forEach(json.putArray("_ignored")::add);
    }
    json.put("found", true);
    if (source != null && item.source().enabled()) {
      json.putRawValue("_source", new RawValue(shown(source, item, result)));
    }
    for (String name : item.storedFields()) {
      Field field = result.index().mapping().field(name);
      if (source != null && field != null && field.isStored() && !field.isMetadata()) {
        ArrayNode values = Json.array();
        collect(SourceFilter.tree(source), field.sourcePath(), values);
        if (!values.isEmpty()) {
          json.withObjectProperty("fields").set(name, values);
        }
      }
    }
    return json;
  }

  /** The values at a dotted path, however the source spells it. */
  private static void collect(JsonNode node, String path, ArrayNode values) {
    if (node.isArray()) {
      node.forEach(element -> collect(element, path, values));
    } else if (path.isEmpty() && !node.isNull()) {
      values.add(node);
    } else {
      node.forEachEntry(
          (key, value) -> {
            if ((path + ".").startsWith(key + ".")) {
              collect(value, path.substring(Math.min(path.length(), key.length() + 1)), values);
            }
          });
    }
  }

  ObjectNode identify(String index, DocumentAddress address) {
    ObjectNode json = Json.object().put("_index", index);
    if (cluster.options().engine().has(RestTraits.MAPPING_TYPES)) {
      json.put("_type", requireNonNullElse(address.type(), IndexMetadata.DEFAULT_TYPE));
    }
    return json.put("_id", address.id());
  }
}
