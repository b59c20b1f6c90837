package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The paths in the source that a field gets its values from: its own, and those that are copied to
 * it.
 */
record FieldSources(Field field, Set<String> paths, boolean shallowestFirst) {
  static FieldSources of(Field field, Mapping mapping) {
    Set<String> paths = new LinkedHashSet<>(List.of(field.sourcePath()));
    if (mapping.engine().has(HitsTraits.SHOWS_COPIED_VALUES)) {
      mapping.fields().values().stream()
          .filter(other -> other.copyTo().contains(field.sourcePath()))
          .forEach(other -> paths.add(other.sourcePath()));
    }
    return new FieldSources(
        field, paths, mapping.engine().has(HitsTraits.SHALLOW_FIELD_VALUES_FIRST));
  }

  /** The values in the object at {@code prefix}, as they were written. */
  List<JsonNode> values(JsonNode object, String prefix) {
    Predicate<JsonNode> isPoint =
        array -> field.supports(Capability.ARRAY_VALUES) && array.path(0).isNumber();
    return paths.stream()
        .filter(path -> path.startsWith(prefix))
        .map(path -> path.substring(prefix.length()))
        .flatMap(path -> SourcePaths.values(object, path, isPoint, shallowestFirst).stream())
        .toList();
  }
}
