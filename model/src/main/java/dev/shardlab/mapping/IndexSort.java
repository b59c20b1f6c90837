package dev.shardlab.mapping;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One key of {@code index.sort}, the order of the documents within each segment. */
public record IndexSort(Field field, boolean descending, boolean byMax, boolean missingFirst) {

  static List<IndexSort> parse(Mapping mapping) {
    List<String> names = mapping.settings().list(Setting.SORT_FIELD);
    List<IndexSort> keys = new ArrayList<>();
    if (names.isEmpty()
        && Stream.of(Setting.SORT_ORDER, Setting.SORT_MODE, Setting.SORT_MISSING)
            .anyMatch(mapping.settings()::has)) {
      throw EngineException.illegalArgument("the settings of index.sort need [index.sort.field]");
    }
    if (!names.isEmpty()
        && !mapping.nestedPaths().isEmpty()
        && !mapping.engine().has(MappingTraits.SORTED_NESTED_INDICES)) {
      throw EngineException.illegalArgument(
          "cannot have nested fields when index sort is activated");
    }
    for (int key = 0; key < names.size(); key++) {
      Field field = mapping.field(names.get(key));
      if (field == null || !field.path().equals(names.get(key))) {
        throw EngineException.illegalArgument("unknown index sort field:[" + names.get(key) + "]");
      }
      if (!field.hasDocValues()
          || field.isMetadata()
          || field.nestedPath() != null
          || field.supports(Capability.FULL_TEXT)
          || !field.supports(Capability.INDEX_SORT)
          || field.type().sorting(field.type(), null) == null) {
        throw EngineException.illegalArgument("invalid index sort field:[" + field.path() + "]");
      }
      boolean descending = option(mapping, Setting.SORT_ORDER, key, "asc").equals("desc");
      keys.add(
          new IndexSort(
              field,
              descending,
              option(mapping, Setting.SORT_MODE, key, descending ? "max" : "min").equals("max"),
              option(mapping, Setting.SORT_MISSING, key, "_last").equals("_first")));
    }
    return List.copyOf(keys);
  }

  private static String option(Mapping mapping, Setting setting, int key, String fallback) {
    List<String> names = mapping.settings().list(Setting.SORT_FIELD);
    List<String> values = mapping.settings().list(setting);
    if (!values.isEmpty() && values.size() != names.size()) {
      throw EngineException.illegalArgument(
          "index.sort.field:%s %s:%s, size mismatch".formatted(names, setting.key(), values));
    }
    return values.isEmpty() ? fallback : values.get(key);
  }
}
