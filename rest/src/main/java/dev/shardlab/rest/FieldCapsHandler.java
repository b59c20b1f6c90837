package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.ObjectProperty;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.shard.SnapshotTask;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code _field_caps}: the types that a field has across indices, and what can be done with it. */
record FieldCapsHandler(Cluster cluster) {
  private record Capability(
      String index,
      String type,
      boolean metadata,
      boolean searchable,
      boolean aggregatable,
      JsonNode meta) {}

  void register(Router router) {
    router.add(
        "GET POST /_field_caps /{index}/_field_caps",
        this::handle,
        RestRequest.INDICES_OPTIONS,
        "fields include_unmapped");
  }

  private Answer handle(RestRequest request) {
    List<String> patterns = new ArrayList<>(request.list("fields"));
    ObjectNode filter = Json.object();
    patterns.addAll(
        Options.read(
            "field_caps_request",
            Options.X_CONTENT,
            request.json(),
            options -> {
              options.unsupported("runtime_mappings");
              filter.set("query", options.node("index_filter"));
              return options.strings("fields");
            }));
    if (patterns.isEmpty()) {
      throw EngineException.illegalArgument("specified fields can't be null or empty");
    }
    List<IndexMetadata> indices =
        request.indices().indices(cluster.state()).stream()
            .filter(index -> !index.closed())
            .filter(index -> !filter.hasNonNull("query") || canMatch(index, filter))
            .toList();
    Map<String, Set<Capability>> byField = new TreeMap<>();
    for (IndexMetadata index : indices) {
      patterns.forEach(
          pattern ->
              index
                  .mapping()
                  .matching(pattern)
                  .forEach((name, field) -> add(index, name, field, byField)));
    }
    ObjectNode json = Json.object();
    indices.stream().map(IndexMetadata::name).forEach(json.putArray("indices")::add);
    ObjectNode fields = json.putObject("fields");
    byField.forEach(
        (name, capabilities) -> {
          for (IndexMetadata index :
              request.flag("include_unmapped", false) ? indices : List.<IndexMetadata>of()) {
            if (capabilities.stream()
                .noneMatch(capability -> capability.index().equals(index.name()))) {
              capabilities.add(
                  new Capability(index.name(), "unmapped", false, false, false, Json.object()));
            }
          }
          fields.set(name, toJson(capabilities));
        });
    return Answer.ok(json);
  }

  /** As in the engines, the filter is only compared with each shard's range of dates. */
  private boolean canMatch(IndexMetadata index, JsonNode filter) {
    SearchRequest search = cluster.execute(new ParseSearch(filter, Map.of(), true));
    Broadcast<Boolean> ask =
        Broadcast.toCopies(
            IndexPattern.of(List.of(index.name())),
            (session, copy) ->
                session.read(
                    copy,
                    new SnapshotTask.CanMatch(search, session.dateMathNowMillis()),
                    null,
                    false));
    return cluster.execute(ask).stream()
        .anyMatch(part -> Objects.requireNonNullElse(part.outcome().value(), true));
  }

  /** Adds a field and the objects above it. */
  private static void add(
      IndexMetadata index, String name, Field field, Map<String, Set<Capability>> byField) {
    byField
        .computeIfAbsent(name, unused -> new LinkedHashSet<>())
        .add(
            new Capability(
                index.name(),
                field.typeName(),
                field.isMetadata(),
                field.isIndexed(),
                field.hasDocValues(),
                field.toJson().path("meta")));
    for (int dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
      ObjectProperty object = index.mapping().object(name.substring(0, dot));
      if (object != null) {
        byField
            .computeIfAbsent(object.path(), unused -> new LinkedHashSet<>())
            .add(
                new Capability(
                    index.name(),
                    object.isNested() ? "nested" : "object",
                    false,
                    false,
                    false,
                    Json.object()));
      }
    }
  }

  private ObjectNode toJson(Set<Capability> capabilities) {
    Map<String, List<Capability>> byType =
        capabilities.stream()
            .collect(Collectors.groupingBy(Capability::type, TreeMap::new, Collectors.toList()));
    ObjectNode json = Json.object();
    byType.forEach(
        (type, ofType) -> {
          ObjectNode entry = json.putObject(type).put("type", type);
          if (cluster.options().engine().has(RestTraits.METADATA_FIELD_FLAG)) {
            entry.put("metadata_field", ofType.get(0).metadata());
          }
          putAbility(entry, "searchable", ofType, Capability::searchable);
          putAbility(entry, "aggregatable", ofType, Capability::aggregatable);
          putMeta(entry, ofType);
          if (byType.size() > 1) {
            ofType.stream().map(Capability::index).forEach(entry.putArray("indices")::add);
          }
        });
    return json;
  }

  /** Each key with the values that it has in any index. */
  private static void putMeta(ObjectNode entry, List<Capability> capabilities) {
    Map<String, Set<String>> values = new TreeMap<>();
    capabilities.forEach(
        capability ->
            capability
                .meta()
                .forEachEntry(
                    (key, value) ->
                        values
                            .computeIfAbsent(key, unused -> new TreeSet<>())
                            .add(value.asText())));
    values.forEach((key, all) -> all.forEach(entry.withObjectProperty("meta").putArray(key)::add));
  }

  private static void putAbility(
      ObjectNode entry, String ability, List<Capability> capabilities, Predicate<Capability> able) {
    List<String> unable =
        capabilities.stream().filter(able.negate()).map(Capability::index).toList();
    entry.put(ability, unable.isEmpty());
    if (!unable.isEmpty() && unable.size() < capabilities.size()) {
      unable.forEach(entry.putArray("non_" + ability + "_indices")::add);
    }
  }
}
