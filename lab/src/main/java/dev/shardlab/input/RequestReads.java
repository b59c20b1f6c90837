package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.field.JoinRelations;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.FieldRead.Use;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.mapping.RuntimeFields;
import dev.shardlab.script.RuntimeScript;
import dev.shardlab.settings.Setting;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that some parsed requests read. It decides what is loaded, and helps to infer types. */
public record RequestReads(List<FieldRead> all) {
  /** For data that requests will read which are not known yet. */
  public static final RequestReads EVERYTHING =
      new RequestReads(List.of(FieldRead.ANYTHING, FieldRead.SOURCE));

  public static RequestReads of(Stream<FieldRead> reads) {
    return new RequestReads(reads.distinct().toList());
  }

  public RequestReads plus(RequestReads other) {
    return of(Stream.concat(all.stream(), other.all.stream()));
  }

  /** With what the runtime fields of this index's mapping read in their place. */
  RequestReads resolvedIn(IndexDefinition definition) {
    JsonNode mappings = definition.mappings();
    return of(
        RuntimeScript.resolve(
            all.stream(),
            mappings.path(
                mappings.has(RuntimeFields.DERIVED)
                    ? RuntimeFields.DERIVED
                    : RuntimeFields.RUNTIME)));
  }

  public boolean readsSource() {
    return all.contains(FieldRead.SOURCE);
  }

  /** What to keep of each document, so that these fields come out as this index fills them. */
  public FieldSelection selection(IndexDefinition definition) {
    Set<String> names = loadedNames(definition);
    definition
        .fields()
        .forEach(
            (path, field) -> {
              if (field.has("copy_to")
                  || (field.has("fields") && isPrefixOfAny(path + ".", names))) {
                names.add(path);
              }
            });
    return FieldSelection.of(names, nestedPaths(definition));
  }

  /** Those that this index has, and those that the requests expect. */
  Set<String> nestedPaths(IndexDefinition definition) {
    return Stream.concat(
            all.stream().filter(read -> read.use() == Use.NESTED).map(FieldRead::name),
            definition.fields().entrySet().stream()
                .filter(field -> field.getValue().path("type").asText().equals("nested"))
                .map(Map.Entry::getKey))
        .collect(Collectors.toSet());
  }

  /** The same index, made to refuse a search that reads what was not loaded. */
  public IndexDefinition restrict(IndexDefinition definition) {
    Set<String> names = loadedNames(definition);
    ObjectNode settings = Json.object();
    if (!names.contains("*")) {
      // The setting is a list, which commas and the space around them divide.
      settings.put(
          Setting.LOADED_FIELDS.key(),
          names.stream()
              .map(name -> name.replaceAll("[,\\s]", "*"))
              .collect(Collectors.joining(",")));
    }
    if (!resolvedIn(definition).readsSource()) {
      settings.put(Setting.LOADS_SOURCE.key(), false);
    }
    return definition.withSettings(settings);
  }

  /** How the field at this path is read, by its name or through a pattern. */
  FieldUses usesOf(String path) {
    return new FieldUses(
        all.stream()
            .filter(
                read ->
                    read.isPattern()
                        ? Wildcards.matches(/* pattern= */ read.name(), path)
                            && (read.use() == Use.WORDS || read.use() == Use.ANY)
                        : read.name().equals(path))
            .toList());
  }

  /** Whether a request has this very name in it. */
  public boolean names(String path) {
    return all.stream().anyMatch(read -> read.name().equals(path));
  }

  /** Names and patterns. Each stands for the fields below it too. */
  private Set<String> loadedNames(IndexDefinition definition) {
    Set<String> names =
        new LinkedHashSet<>(List.of(MetaFields.ID, MetaFields.ROUTING, MetaFields.DOC_COUNT));
    plus(resolvedIn(definition)).all.stream()
        .filter(read -> read.use() != Use.NESTED)
        .map(FieldRead::name)
        .forEach(names::add);
    JsonNode sortedBy = definition.settings().path(Setting.SORT_FIELD.key());
    (sortedBy.isTextual()
            ? Stream.of(sortedBy.asText().split(",", -1))
            : sortedBy.valueStream().map(JsonNode::asText))
        .map(String::strip)
        .forEach(names::add);
    definition
        .fields()
        .forEach(
            (path, field) -> {
              if (field.has("path") && FieldSelection.covers(names, path)) {
                names.add(field.path("path").asText()); // An alias.
              } else if (field.path("type").asText().equals("join")) {
                // Queries and aggregations use it without naming it.
                names.addAll(List.of(path, JoinRelations.idField(path, "*")));
              }
            });
    // A template can copy any field, or make it nested. And any field can end up in _ignored.
    JsonNode templates = definition.mappings().path("dynamic_templates");
    if (templates.findValue("copy_to") != null
        || templates.findValuesAsText("type").contains("nested")
        || names.contains(MetaFields.IGNORED)) {
      names.add("*");
    }
    return names;
  }

  private static boolean isPrefixOfAny(String prefix, Set<String> names) {
    return names.stream().anyMatch(name -> name.startsWith(prefix));
  }
}
