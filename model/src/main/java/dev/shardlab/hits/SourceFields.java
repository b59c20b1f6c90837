package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.json.Wildcards;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code fields} and {@code stored_fields}: values in the order written, read from the source. */
final class SourceFields {
  private record Shown(String name, Field field, FieldType.Fetcher fetcher, FieldSources sources) {

    /** The values that were too long or malformed. */
    List<JsonNode> ignored(JsonNode source) {
      return sources.values(source, "").stream()
          .filter(value -> !value.isNull() && indexed(value) == null)
          .toList();
    }

    /** Null if the field did not index the value. */
    @Nullable JsonNode indexed(JsonNode written) {
      FieldValue value = written.isNull() ? field.type().nullValue() : FieldValue.of(written);
      try {
        return value == null ? null : fetcher.fetch(value);
      } catch (EngineException malformed) {
        return null;
      }
    }
  }

  private final ShardContext context;
  private final Mapping mapping;
  private final boolean keepsNesting;
  private final Map<String, Shown> fields = new LinkedHashMap<>();
  private final Map<String, RuntimeFieldFetcher> runtimeFields = new LinkedHashMap<>();
  private final List<String> unmappedPatterns = new ArrayList<>();

  /** Whether {@link #show} left a value of the current hit out. */
  private boolean leftOutValues;

  SourceFields(FetchOptions projection, ShardContext context) {
    this.context = context;
    this.mapping = context.reader().mapping();
    this.keepsNesting = context.engine().has(HitsTraits.FIELDS_KEEP_NESTING);
    for (String pattern : projection.storedFields()) {
      add(pattern, null, field -> field.isStored() && field.nestedPath() == null);
    }
    for (FetchOptions.FieldAndFormat wanted : projection.fields()) {
      boolean servesMetadata =
          context.engine().has(HitsTraits.FIELDS_AS_INDEXED) && !wanted.pattern().contains("*");
      add(wanted.pattern(), wanted.format(), field -> servesMetadata || !field.isMetadata());
      if (wanted.includeUnmapped()) {
        unmappedPatterns.add(wanted.pattern());
      }
    }
    if (!fields.isEmpty() && !mapping.isSourceEnabled()) {
      throw EngineException.illegalArgument(
          "Unable to retrieve the requested [fields] since _source is disabled in the mappings for index ["
              + context.reader().snapshot().indexName()
              + "]");
    }
  }

  void show(StoredHit hit, ObjectNode into) {
    leftOutValues = false;
    if (hit.nestedPath() == null) {
      runtimeFields.forEach((name, fetcher) -> put(into, name, fetcher.values(hit)));
    }
    ObjectNode source = fields.isEmpty() && unmappedPatterns.isEmpty() ? null : hit.source();
    if (source == null) {
      return;
    }
    fields.values().stream()
        .filter(shown -> shown.field().isMetadata())
        .forEach(shown -> showMetadata(shown.name(), hit, into));
    String path = hit.nestedPath();
    if (path != null && keepsNesting) {
      ObjectNode own = Json.object();
      showLevel(source, path, own);
      wrap(own, path, into);
    } else {
      showLevel(source, path, into);
    }
    if (path == null && !unmappedPatterns.isEmpty()) {
      source.forEachEntry((name, value) -> showUnmapped(name, value, into));
    }
  }

  /**
   * Adds {@code ignored_field_values} to a top-level document's hit. Call it after {@link #show}.
   */
  void showIgnored(StoredHit stored, ObjectNode hit) {
    boolean wanted =
        leftOutValues
            && stored.nestedPath() == null
            && context.engine().has(HitsTraits.SHOWS_IGNORED_VALUES);
    ObjectNode source = wanted ? stored.source() : null;
    if (source == null) {
      return;
    }
    ObjectNode ignored = Json.object();
    for (Shown shown : fields.values()) {
      put(ignored, shown.name(), shown.ignored(source));
    }
    if (!ignored.isEmpty()) {
      hit.set("ignored_field_values", ignored);
    }
  }

  private void add(String pattern, @Nullable String format, Predicate<Field> served) {
    for (Map.Entry<String, Field> match : mapping.matching(pattern).entrySet()) {
      Field field = match.getValue();
      if (served.test(field) && field.isRuntime()) {
        runtimeFields.put(match.getKey(), new RuntimeFieldFetcher(context, field, format));
      } else if (served.test(field)) {
        Shown shown =
            new Shown(
                match.getKey(),
                field,
                field.type().fetcher(format),
                FieldSources.of(field, mapping));
        fields.put(shown.name(), shown);
      }
    }
  }

  /** Shows the fields of the object at a nested path, or at the top if that is null. */
  private void showLevel(JsonNode object, @Nullable String path, ObjectNode into) {
    String prefix = path == null ? "" : path + ".";
    for (Shown shown : fields.values()) {
      Field field = shown.field();
      if (!field.isMetadata()
          && shown.name().startsWith(prefix)
          && (!keepsNesting || Objects.equals(field.nestedPath(), path))) {
        String name = shown.name().substring(keepsNesting ? prefix.length() : 0);
        put(into, name, values(shown, object, prefix));
      }
    }
    for (String nested : keepsNesting ? mapping.nestedPaths() : List.<String>of()) {
      if (Objects.equals(mapping.nestedParent(nested), path)) {
        String relative = nested.substring(prefix.length());
        Stream<JsonNode> children =
            SourcePaths.values(object, relative).stream().map(child -> level(child, nested));
        put(into, relative, children.filter(child -> !child.isEmpty()).toList());
      }
    }
  }

  private List<JsonNode> values(Shown shown, JsonNode object, String prefix) {
    List<JsonNode> values = new ArrayList<>();
    for (JsonNode written :
        shown.field().type().valuesToFetch(shown.sources().values(object, prefix))) {
      JsonNode value = shown.indexed(written);
      if (value == null) {
        leftOutValues = true;
      } else {
        values.add(value);
      }
    }
    return values;
  }

  private JsonNode level(JsonNode object, String path) {
    ObjectNode shown = Json.object();
    showLevel(object, path, shown);
    return shown;
  }

  /** Puts a nested hit's fields where they would be in its root's. */
  private void wrap(ObjectNode own, String path, ObjectNode into) {
    String above = mapping.nestedParent(path);
    if (!own.isEmpty() && above == null) {
      into.putArray(path).add(own);
    } else if (!own.isEmpty() && above != null) {
      String relative = path.substring(above.length() + 1);
      wrap(Json.object().set(relative, Json.array().add(own)), above, into);
    }
  }

  private void showMetadata(String name, StoredHit hit, ObjectNode into) {
    Segment segment = context.reader().segment(hit.segment());
    switch (name) {
      case MetaFields.ID -> into.putArray(name).add(segment.id(hit.doc()));
      case MetaFields.VERSION -> into.putArray(name).add(segment.version(hit.doc()));
      case MetaFields.SEQ_NO ->
          throw EngineException.illegalArgument(
              "Cannot fetch values for internal field [" + name + "].");
      default -> {} // The hit itself shows the others.
    }
  }

  private void showUnmapped(String path, JsonNode value, ObjectNode into) {
    if (mapping.field(path) != null || mapping.isNested(path) || value.isNull()) {
      return;
    }
    if (value.isArray()) {
      value.forEach(element -> showUnmapped(path, element, into));
    } else if (value.isObject()) {
      value.forEachEntry((name, inner) -> showUnmapped(path + "." + name, inner, into));
    } else if (unmappedPatterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, path))) {
      into.withArrayProperty(path).add(value);
    }
  }

  private static void put(ObjectNode into, String name, List<JsonNode> values) {
    if (!values.isEmpty()) {
      into.putArray(name).addAll(values);
    }
  }
}
