package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.VectorTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.IndexContext;
import dev.shardlab.field.JoinRelations;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.types.FieldTypes;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.json.Wildcards;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An index's fields, with the settings and the engine that give them meaning. Immutable. To send
 * one elsewhere, send {@link #toJson} and parse it there.
 */
public final class Mapping {
  private final ObjectNode json;
  private final IndexContext index;
  private final Map<String, Property> properties = new HashMap<>();
  private final ObjectProperty root;
  private final SortedMap<String, Field> fields = new TreeMap<>();
  private final Map<String, Field> runtimeFields = new HashMap<>();
  private final LoadedFields loaded;
  private final int longestPath;
  private final List<String> nestedPaths;
  private final List<IndexSort> indexSort;
  private final @Nullable Field joinField;
  private final List<Field> storedQueryFields;

  /** The last answer of {@link #withRuntimeFields}, which every shard of a search asks for. */
  private volatile @Nullable WithRuntimeFields last;

  /** Shared by the mappings that differ only in the runtime fields of a search. */
  private final Object version;

  private record WithRuntimeFields(JsonNode definitions, Mapping mapping) {}

  /** {@code before} has the properties of the mapping that was merged into, for reuse. */
  private Mapping(
      ObjectNode json, IndexContext index, boolean isNew, Map<String, Property> before) {
    this(json, index, isNew, before, new Object());
  }

  private Mapping(
      ObjectNode json,
      IndexContext index,
      boolean isNew,
      Map<String, Property> before,
      Object version) {
    this.version = version;
    this.json = json;
    this.index = index;
    this.loaded = new LoadedFields(index.settings(), index.engine());
    this.root = object("", json, null, before, properties);
    if (isNew) {
      MappingValidator.check(properties, json, index);
    }
    MetaFields.of(index, before).forEach(field -> properties.put(field.path(), field));
    properties.forEach(
        (path, property) -> {
          if (resolve(property, properties) instanceof Field field
              && field.type().isImplemented()
              && !field.isWordsField()) {
            fields.put(path, field);
          }
        });
    this.joinField =
        fields.values().stream()
            .filter(field -> field.type().relations() != null)
            .findFirst()
            .orElse(null);
    this.storedQueryFields =
        fields.values().stream()
            .filter(field -> field.supports(Capability.STORED_QUERIES))
            .distinct()
            .toList();
    this.longestPath = properties.keySet().stream().mapToInt(String::length).max().orElse(0);
    this.nestedPaths =
        objects().stream().filter(ObjectProperty::isNested).map(Property::path).toList();
    this.indexSort = IndexSort.parse(this);
    runtimeDefinitions()
        .forEachEntry(
            (name, definition) -> addRuntimeField(RuntimeField.field(name, definition, index)));
  }

  /** Reads the {@code mappings} of a request, which may be a missing node, and refuses bad ones. */
  public static Mapping parse(JsonNode json, Settings settings, Engine engine) {
    IndexContext index = new IndexContext(engine, settings, Analysis.of(settings));
    refuseTypeName(json);
    ObjectNode checked;
    try {
      checked = RootMerger.merge(Json.object(), json, index);
    } catch (EngineException e) {
      throw Parameter.error("Failed to parse mapping: " + e.reason()).causedBy(e);
    }
    return new Mapping(checked, index, true, Map.of());
  }

  /** Adds fields and changes what may change, or refuses. Returns this one if nothing differs. */
  public Mapping merge(JsonNode update) {
    refuseTypeName(update);
    ObjectNode merged = RootMerger.merge(json, update, index);
    return merged.equals(json) ? this : new Mapping(merged, index, true, properties);
  }

  /** The same fields after a change of dynamic settings. Limits are not checked again. */
  public Mapping withSettings(Settings settings) {
    Analysis analysis =
        settings.analysis().equals(settings().analysis()) ? analysis() : Analysis.of(settings);
    return new Mapping(json, new IndexContext(engine(), settings, analysis), false, Map.of());
  }

  /** With a search's own runtime fields too, as {@link RuntimeFields#parse} gives them. */
  public Mapping withRuntimeFields(JsonNode definitions) {
    WithRuntimeFields known = last;
    if (known == null || !known.definitions().equals(definitions)) {
      ObjectNode all = Json.object().setAll(json);
      all.set(
          RuntimeFields.keyInMapping(engine()),
          RuntimeFields.merge(runtimeDefinitions(), definitions, engine()));
      known =
          new WithRuntimeFields(definitions, new Mapping(all, index, false, properties, version));
      last = known;
    }
    return known.mapping();
  }

  public boolean hasRuntimeFields() {
    return !runtimeFields.isEmpty();
  }

  public @Nullable Field runtimeField(String name) {
    return runtimeFields.get(name);
  }

  /** Equal for two mappings only if a runtime field of this name has the same values in both. */
  public Object runtimeFieldKey(String name) {
    return List.of(name, version, runtimeDefinitions());
  }

  /** As {@code GET _mapping} shows it. */
  public ObjectNode toJson() {
    return json.deepCopy();
  }

  public Engine engine() {
    return index.engine();
  }

  public Settings settings() {
    return index.settings();
  }

  public Analysis analysis() {
    return index.analysis();
  }

  public LoadedFields loaded() {
    return loaded;
  }

  public ObjectProperty root() {
    return root;
  }

  /**
   * The field, multi-field, metadata field or key of a flattened field at this path, or the target
   * of the alias there. Refuses a field of a type that Shardlab cannot search.
   */
  public @Nullable Field field(String path) {
    if (runtimeFields.containsKey(path)) {
      return runtimeFields.get(path);
    }
    if (LostValues.isColumn(path)) {
      return LostValues.find(path, this);
    }
    if (joinField != null && path.startsWith(JoinRelations.idField(joinField.path(), ""))) {
      String parent = path.substring(joinField.path().length() + 1);
      return Objects.requireNonNull(joinField.type().relations()).isParent(parent)
          ? joinField.key(parent)
          : null;
    }
    int end = path.length();
    while (end > 0 && !properties.containsKey(path.substring(0, end))) {
      end = path.lastIndexOf('.', Math.min(end, longestPath + 1) - 1);
    }
    if (end <= 0
        || !(resolve(properties.get(path.substring(0, end)), properties) instanceof Field field)) {
      return null;
    }
    if (!field.type().isImplemented()) {
      throw EngineException.unsupported(
          "using field [" + field.path() + "] of type [" + field.typeName() + "]");
    }
    if (end == path.length()) {
      return field;
    }
    return field.supports(Capability.KEYS) ? field.key(path.substring(end + 1)) : null;
  }

  /** The object or nested field at this path. */
  public @Nullable ObjectProperty object(String path) {
    return properties.get(path) instanceof ObjectProperty object ? object : null;
  }

  /** The searchable fields by name, in order: aliases and metadata too. */
  public SortedMap<String, Field> fields() {
    return Collections.unmodifiableSortedMap(fields);
  }

  /** Those of {@link #fields} whose names match a pattern with {@code *}, or the one so named. */
  public SortedMap<String, Field> matching(String pattern) {
    SortedMap<String, Field> found = new TreeMap<>();
    if (pattern.contains("*")) {
      found.putAll(fields);
      found.keySet().removeIf(name -> !Wildcards.matches(pattern, name));
    } else {
      Optional.ofNullable(field(pattern)).ifPresent(field -> found.put(pattern, field));
    }
    return found;
  }

  /** All object and nested fields, by path in order. */
  public List<ObjectProperty> objects() {
    return new TreeMap<>(properties)
        .values().stream()
            .filter(ObjectProperty.class::isInstance)
            .map(ObjectProperty.class::cast)
            .toList();
  }

  /** An index has at most one. */
  public @Nullable Field joinField() {
    return joinField;
  }

  public List<Field> storedQueryFields() {
    return storedQueryFields;
  }

  /** The filter that a hit or a get applies, given the one that was asked for. */
  public SourceFilter shownSource(SourceFilter asked) {
    if (!engine().has(VectorTraits.HIDES_VECTORS_IN_SOURCE)
        || !asked.enabled()
        || !asked.includes().isEmpty()
        || !settings().flag(Setting.EXCLUDE_SOURCE_VECTORS)) {
      return asked;
    }
    Stream<String> vectors =
        fields.values().stream()
            .filter(field -> field.type().vectors() != null)
            .map(Field::sourcePath);
    return SourceFilter.of(List.of(), Stream.concat(asked.excludes().stream(), vectors).toList());
  }

  public List<String> nestedPaths() {
    return nestedPaths;
  }

  public boolean isNested(String path) {
    return nestedPaths.contains(path);
  }

  /** The nearest nested field strictly above this path, or null if there is none. */
  public @Nullable String nestedParent(String path) {
    String nearest = null;
    for (String nested : nestedPaths) {
      if (path.startsWith(nested + ".")) {
        nearest = nested;
      }
    }
    return nearest;
  }

  /** Empty unless the index is sorted. */
  public List<IndexSort> indexSort() {
    return indexSort;
  }

  public boolean isRoutingRequired() {
    return json.path(MetaFields.ROUTING).path("required").asBoolean();
  }

  public boolean isSourceEnabled() {
    return json.path(MetaFields.SOURCE).path("enabled").asBoolean(true);
  }

  /** The patterns of {@code _source.includes}; none means everything. */
  public List<String> sourceIncludes() {
    return strings(json.path(MetaFields.SOURCE).path("includes"));
  }

  public List<String> sourceExcludes() {
    return strings(json.path(MetaFields.SOURCE).path("excludes"));
  }

  /**
   * Builds the property for a new field of a document, without adding it. Refuses a bad definition.
   */
  public Property newProperty(ObjectProperty parent, String name, JsonNode definition) {
    String path = parent.pathOf(name);
    JsonNode checked = MappingMerger.merge(path, null, definition, index);
    return property(path, checked, parent, Map.of(), new HashMap<>());
  }

  /** A type with its default parameters, for a sort that names one. Refuses an unknown name. */
  public FieldType anonymousType(String path, String name) {
    return FieldTypes.create(new Parameters(path, Json.object().put("type", name), index));
  }

  /** Refuses two definitions of one new field that cannot be merged. */
  public void requireAgreement(String path, JsonNode first, JsonNode second) {
    MappingMerger.merge(path, MappingMerger.merge(path, null, first, index), second, index);
  }

  /** A top-level parameter as {@link #toJson} has it, or a missing node. Do not modify. */
  public JsonNode parameter(String name) {
    return json.path(name);
  }

  private JsonNode runtimeDefinitions() {
    return json.path(RuntimeFields.keyInMapping(engine()));
  }

  /** It hides a mapped field of the same name. */
  private void addRuntimeField(Field field) {
    if (field.isMetadata() || (field.isDerived() && properties.containsKey(field.path()))) {
      throw EngineException.illegalArgument(
          "[" + field.path() + "] is mapped already, and cannot be computed by a script");
    }
    runtimeFields.put(field.path(), field);
    fields.put(field.path(), field);
  }

  private static void refuseTypeName(JsonNode json) {
    if (json.has("_doc")) {
      throw EngineException.illegalArgument(
          "The mapping definition cannot be nested under a type [_doc]");
    }
  }

  private static List<String> strings(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }

  private static @Nullable Property resolve(@Nullable Property found, Map<String, Property> all) {
    return found instanceof Property.Alias alias ? all.get(alias.target()) : found;
  }

  private Property property(
      String path,
      JsonNode json,
      ObjectProperty parent,
      Map<String, Property> before,
      Map<String, Property> all) {
    if (MappingMerger.isObject(json)) {
      return object(path, json, parent, before, all);
    } else if (MappingMerger.isAlias(json)) {
      return new Property.Alias(path, json.path("path").asText());
    }
    return before.get(path) instanceof Field same && same.parameters().hasDefinition(json)
        ? same
        : Field.of(new Parameters(path, json, index), path, parent.scope());
  }

  private ObjectProperty object(
      String path,
      JsonNode json,
      @Nullable ObjectProperty parent,
      Map<String, Property> before,
      Map<String, Property> all) {
    Map<String, Property> children = new LinkedHashMap<>();
    String inherited = parent == null ? "true" : parent.dynamic().name();
    String outerScope = parent == null ? null : parent.scope();
    ObjectProperty object =
        new ObjectProperty(
            path,
            MappingMerger.isNested(json) ? path : outerScope,
            ObjectProperty.Dynamic.valueOf(
                json.path("dynamic").asText(inherited).toUpperCase(Locale.ROOT)),
            json.path("enabled").asBoolean(true),
            json.path("include_in_parent").asBoolean(),
            json.path("include_in_root").asBoolean(),
            Collections.unmodifiableMap(children));
    json.path("properties")
        .forEachEntry(
            (name, child) ->
                children.put(name, property(object.pathOf(name), child, object, before, all)));
    register(children.values(), all);
    return object;
  }

  private static void register(Collection<? extends Property> found, Map<String, Property> all) {
    for (Property property : found) {
      all.put(property.path(), property);
      if (property instanceof Field field) {
        register(field.multiFields(), all);
      }
    }
  }
}
