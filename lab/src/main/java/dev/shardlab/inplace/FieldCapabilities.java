package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.input.remote.RemoteCluster;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.text.Words;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code _field_caps} says about a target's fields. Each field is asked for once. */
final class FieldCapabilities {
  static final String WHOLE_NUMBERS = "long|integer|short|byte";

  /** Types within one of these give keys of one kind. */
  private static final List<String> FAMILIES =
      List.of(
          WHOLE_NUMBERS,
          "double|float|half_float|scaled_float",
          ".*keyword|wildcard|.*text|version");

  private final RemoteCluster cluster;
  private final String target;
  private final Map<String, Map<String, String>> types = new HashMap<>();
  private final Map<String, String> defined = new HashMap<>();
  private List<String> indices = List.of();
  private boolean isForbidden;

  FieldCapabilities(
      RemoteCluster cluster, String target, JsonNode search, Collection<String> fields) {
    this.cluster = cluster;
    this.target = target;
    Stream.of("runtime_mappings", "derived")
        .forEach(
            section ->
                search
                    .path(section)
                    .forEachEntry((name, field) -> defined.put(name, field.path("type").asText())));
    fetch(Stream.concat(Stream.of(MetaFields.INDEX), fields.stream()).toList());
  }

  boolean isForbidden() {
    return isForbidden;
  }

  /** In order of name. */
  List<String> indices() {
    return indices;
  }

  /** For what only a search shows: a derived field, or the indices where this call is forbidden. */
  void learnField(String field) {
    defined.put(field, "derived");
  }

  void learnIndices(List<String> names) {
    indices = names;
  }

  /** By index. Empty where the call is forbidden. */
  Map<String, String> typesOf(String field) {
    for (String path : pathsTo(field)) {
      if (!types.containsKey(path) && !isForbidden) {
        fetch(List.of(field));
      }
      String own = defined.get(path);
      if (own != null) {
        return indices.stream().collect(Collectors.toMap(index -> index, index -> own));
      }
      Map<String, String> found = types.getOrDefault(path, Map.of());
      if (path.equals(field) || found.values().stream().anyMatch(type -> type.startsWith("flat"))) {
        return found;
      }
    }
    return Map.of();
  }

  boolean isAlways(String field, String typePattern) {
    Collection<String> all = typesOf(field).values();
    return !all.isEmpty() && all.stream().allMatch(type -> type.matches(typePattern));
  }

  /** Why the field's values cannot be told apart over all indices, or null if they can. */
  @Nullable String conflictIn(String field) {
    if (isForbidden && indices.size() > 1) {
      return "_field_caps is forbidden, so the indices may disagree on the type of " + field;
    }
    Set<String> own = new TreeSet<>(typesOf(field).values());
    if (own.contains("constant_keyword")
        && cluster.engine().has(TermsTraits.CONSTANT_KEYWORD_IS_INDEX_NAME)) {
      return "no aggregation of this engine shows the values of " + field;
    }
    long kinds =
        own.stream()
            .map(type -> FAMILIES.stream().filter(type::matches).findFirst().orElse(type))
            .distinct()
            .count();
    return kinds > 1
        ? "the indices map "
            + field
            + " as "
            + Words.list(List.copyOf(own))
            + ", and the engines lose documents or split buckets then"
        : null;
  }

  List<String> allNames() {
    JsonNode answer = cluster.fieldCapabilities(target, List.of("*"));
    return answer == null
        ? List.of()
        : answer.path("fields").propertyStream().map(Map.Entry::getKey).toList();
  }

  private void fetch(List<String> fields) {
    List<String> paths =
        fields.stream().flatMap(field -> pathsTo(field).stream()).distinct().toList();
    JsonNode answer = cluster.fieldCapabilities(target, paths);
    if (answer == null) {
      isForbidden = true;
      cluster.note(
          "_field_caps is forbidden, so no field's type is known. Lists and sketches over several indices cannot be checked.");
      return;
    }
    indices = answer.path("indices").valueStream().map(JsonNode::asText).sorted().toList();
    for (String path : paths) {
      Map<String, String> byIndex = new TreeMap<>();
      answer
          .path("fields")
          .path(path)
          .forEachEntry(
              (type, capabilities) -> {
                if (!type.equals("unmapped")) {
                  (capabilities.has("indices")
                          ? capabilities.path("indices").valueStream().map(JsonNode::asText)
                          : indices.stream())
                      .forEach(index -> byIndex.put(index, type));
                }
              });
      types.put(path, byIndex);
    }
  }

  /** The objects above a field, and last the field. */
  private static List<String> pathsTo(String field) {
    return IntStream.rangeClosed(1, field.length())
        .filter(end -> end == field.length() || field.charAt(end) == '.')
        .mapToObj(end -> field.substring(0, end))
        .toList();
  }
}
