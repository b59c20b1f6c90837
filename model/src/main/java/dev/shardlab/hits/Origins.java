package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The paths in the source that feed a field: its own, and those that are copied to it. */
record Origins(Field field, List<String> paths, boolean shallowestFirst) {
  static Origins of(Field field, Mapping mapping) {
    boolean shallowestFirst = mapping.engine().has(HitsTraits.SHALLOW_FIELD_VALUES_FIRST);
    if (!mapping.engine().has(HitsTraits.SHOWS_COPIED_VALUES)) {
      return new Origins(field, List.of(field.sourcePath()), shallowestFirst);
    }
    Stream<String> copied =
        mapping.fields().values().stream()
            .filter(other -> other.copyTo().contains(field.sourcePath()))
            .map(Field::sourcePath);
    return new Origins(
        field,
        Stream.concat(Stream.of(field.sourcePath()), copied).distinct().toList(),
        shallowestFirst);
  }

  /** The values in the object at {@code prefix}, as they were written. */
  List<JsonNode> values(JsonNode object, String prefix) {
    Predicate<JsonNode> isPoint =
        array -> field.supports(Capability.ARRAY_VALUES) && array.path(0).isNumber();
    return paths.stream()
        .filter(path -> path.startsWith(prefix))
        .flatMap(
            path ->
                SourcePaths.values(
                    object, path.substring(prefix.length()), isPoint, shallowestFirst)
                    .stream())
        .toList();
  }
}
