package dev.shardlab.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The mapping of one field, as its type's constructor reads it. Reading a parameter is what makes
 * the type accept it: {@link #toJson} refuses any that was not read.
 */
public final class Parameters {
  private final String path;
  private final JsonNode definition;
  private final IndexContext index;
  private final Map<String, Parameter> read = new LinkedHashMap<>();
  private final List<Runnable> analysisChecks = new ArrayList<>();

  public Parameters(String path, JsonNode definition, IndexContext index) {
    this.path = path;
    this.definition = definition;
    this.index = index;
  }

  public String path() {
    return path;
  }

  public String typeName() {
    return definition.path("type").asText();
  }

  public Analysis analysis() {
    return index.analysis();
  }

  public IndexContext index() {
    return index;
  }

  /** A copy of the JSON. */
  public ObjectNode definition() {
    return definition.deepCopy();
  }

  public boolean hasDefinition(JsonNode other) {
    return definition.equals(other);
  }

  /** The same mapping as another type, for a type that uses that one. Its reads accept nothing. */
  public Parameters as(String otherType) {
    return new Parameters(path, definition().put("type", otherType), index);
  }

  /** The same mapping at another path. */
  public Parameters at(String otherPath) {
    return new Parameters(otherPath, definition, index);
  }

  /** Another field of the same index. */
  public Parameters other(String otherPath, JsonNode otherDefinition) {
    return new Parameters(otherPath, otherDefinition, index);
  }

  public Parameter get(String name) {
    return read.computeIfAbsent(name, key -> new Parameter(name, definition.path(name), path));
  }

  /** The value as it is given, or a missing node. This accepts nothing. */
  public JsonNode peek(String name) {
    return definition.path(name);
  }

  /** Accepts {@code boost}, {@code index}, {@code store} and {@code doc_values}. */
  public void acceptCommon() {
    if (index.engine().has(MappingTraits.FIELD_BOOSTS)) {
      get("boost").updatable().decimal(1);
    }
    get("index").flag(true);
    get("store").flag(false);
    get("doc_values").flag(true);
  }

  public void acceptIgnoreMalformed() {
    get("ignore_malformed").updatable().explicit().flag(false);
  }

  /** Accepts {@code null_value}. {@code check} returns it as {@code GET _mapping} shows it. */
  public void acceptNullValue(Function<FieldValue, JsonNode> check) {
    try {
      get("null_value")
          .nullable()
          .read(MissingNode.getInstance(), "a value", given -> check.apply(FieldValue.of(given)));
    } catch (EngineException e) {
      throw Parameter.error("Error parsing [null_value] on field [" + path + "]: " + e.reason());
    }
  }

  /** Accepts {@code time_series_dimension}, on the engines that have it. */
  public void acceptDimension() {
    if (index.engine().has(MappingTraits.TIME_SERIES_PARAMETERS)) {
      get("time_series_dimension").flag(false);
    }
  }

  /** Accepts {@code time_series_metric}, on the engines that have it. */
  public void acceptMetric() {
    if (index.engine().has(MappingTraits.TIME_SERIES_PARAMETERS)) {
      get("time_series_metric").string();
    }
  }

  /** Accepts every parameter as it is given, unchecked. */
  public void acceptAll() {
    for (Map.Entry<String, JsonNode> given : definition.properties()) {
      String name = given.getKey();
      if (!name.matches("type|fields")) {
        get(name).updatable().nullable().read(MissingNode.getInstance(), "", JsonNode::deepCopy);
      }
    }
  }

  /** Makes {@link #checkAnalysis} refuse an index that lacks this analyzer. Returns the name. */
  public String requireAnalyzer(String name) {
    requireAnalysis(
        index.analysis()::hasAnalyzer,
        name,
        "analyzer [%s] of field [%s] has not been configured in mappings");
    return name;
  }

  public void requireNormalizer(String name) {
    requireAnalysis(
        index.analysis()::hasNormalizer, name, "normalizer [%s] not found for field [%s]");
  }

  /** Runs apart from the other checks, since a dynamic template may name its analyzer {name}. */
  public void checkAnalysis() {
    analysisChecks.forEach(Runnable::run);
  }

  /** Takes back a parameter that was accepted. */
  public void refuse(String name) {
    read.remove(name);
  }

  public boolean accepts(String name) {
    return read.containsKey(name);
  }

  /**
   * What {@code GET _mapping} shows. Refuses unknown parameters, and changes that are not allowed.
   */
  public ObjectNode toJson(@Nullable JsonNode old) {
    definition.fieldNames().forEachRemaining(this::refuseUnknown);
    ObjectNode json = Json.object().put("type", typeName());
    for (Parameter parameter : read.values()) {
      if (parameter.given.isNull() && !parameter.nullable) {
        throw Parameter.error(
            "[%s] on mapper [%s] of type [%s] must not have a [null] value"
                .formatted(parameter.name, path, typeName()));
      }
      if (old != null) {
        refuseConflict(
            parameter, old.has(parameter.name) ? old.path(parameter.name) : parameter.fallback);
      }
      if (parameter.isShown()) {
        json.set(parameter.name, parameter.value);
      }
    }
    return json;
  }

  /** The fallback of each parameter that was read, or null if it has none. */
  public ObjectNode defaults() {
    ObjectNode json = Json.object().put("type", typeName());
    read.forEach(
        (name, parameter) ->
            json.set(
                name,
                parameter.fallback.isMissingNode() ? NullNode.getInstance() : parameter.fallback));
    return json;
  }

  private void requireAnalysis(Predicate<String> exists, String name, String otherwise) {
    analysisChecks.add(
        () -> {
          if (!exists.test(name)) {
            throw Parameter.error(otherwise.formatted(name, path));
          }
        });
  }

  private void refuseUnknown(String name) {
    if (accepts(name) || name.equals("type") || name.equals("fields")) {
      return;
    }
    throw name.equals("script")
        ? EngineException.unsupported("[script] in the mapping of [" + path + "]")
        : Parameter.error(
            "unknown parameter [%s] on mapper [%s] of type [%s]%s"
                .formatted(name, path, typeName(), Options.suggestion(name, read.keySet())));
  }

  private void refuseConflict(Parameter parameter, JsonNode before) {
    if (!before.equals(parameter.value) && !parameter.mayChange.test(before, parameter.value)) {
      throw EngineException.illegalArgument(
          "Mapper for [%s] conflicts with existing mapper:\n\tCannot update parameter [%s] from [%s] to [%s]"
              .formatted(
                  path,
                  parameter.name,
                  before.asText("default"),
                  parameter.value.asText("default")));
    }
  }
}
