package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.IndexContext;
import dev.shardlab.field.Parameter;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rules that span fields, or that need the index's settings. */
final class MappingValidator {

  private final Map<String, Property> all;
  private final IndexContext index;

  private MappingValidator(Map<String, Property> all, IndexContext index) {
    this.all = all;
    this.index = index;
  }

  static void check(Map<String, Property> all, JsonNode root, IndexContext index) {
    MappingValidator rules = new MappingValidator(all, index);
    rules.limit(Setting.TOTAL_FIELDS_LIMIT, "total fields", all.size());
    new TreeMap<>(all).values().forEach(rules::checkProperty);
    rules.limit(
        Setting.NESTED_FIELDS_LIMIT,
        "nested fields",
        all.values().stream()
            .filter(property -> property instanceof ObjectProperty object && object.isNested())
            .count());
    rules.checkJoinFields();
    if (index.settings().integer(Setting.ROUTING_PARTITION_SIZE) > 1
        && !root.path(MetaFields.ROUTING).path("required").asBoolean()) {
      throw EngineException.illegalArgument(
          "mapping must have routing required for a partitioned index");
    }
  }

  private void checkProperty(Property property) {
    String path = property.path();
    if (MetaFields.isMetadata(path, index.engine())) {
      throw Parameter.error("Field [" + path + "] is a metadata field and cannot be defined");
    }
    limit(
        Setting.FIELD_NAME_LENGTH_LIMIT,
        "field name length",
        path.length() - path.lastIndexOf('.') - 1);
    if (property instanceof ObjectProperty) {
      limit(
          Setting.DEPTH_LIMIT,
          "mapping depth",
          path.chars().filter(letter -> letter == '.').count() + 2);
    } else if (property instanceof Property.Alias alias) {
      checkAlias(alias);
    } else if (property instanceof Field field) {
      field.parameters().checkAnalysis();
      field.copyTo().forEach(target -> checkCopy(field, target));
    }
  }

  private void checkJoinFields() {
    List<String> joins =
        all.values().stream()
            .filter(property -> property instanceof Field field && field.type().relations() != null)
            .map(Property::path)
            .sorted()
            .toList();
    if (joins.size() > 1) {
      throw Parameter.error("Only one [parent-join] field can be defined per index, got " + joins);
    }
    if (!joins.isEmpty() && index.settings().integer(Setting.ROUTING_PARTITION_SIZE) > 1) {
      throw Parameter.error("cannot create join field " + joins + " for a partitioned index");
    }
  }

  private void checkAlias(Property.Alias alias) {
    if (!(all.get(alias.target()) instanceof Field target)) {
      throw Parameter.error(
          "Invalid [path] value [%s] for field alias [%s]: an alias must refer to an existing field in the mappings"
              .formatted(alias.target(), alias.path()));
    }
    if (!Objects.equals(scopeOf(alias.path()), target.nestedPath())) {
      throw EngineException.illegalArgument(
          "Invalid [path] value [%s] for field alias [%s]: an alias must have the same nested scope as its target"
              .formatted(alias.target(), alias.path()));
    }
  }

  private void checkCopy(Field from, String target) {
    Property to = all.get(target);
    String scope = scopeOf(target);
    String problem = null;
    if (!from.sourcePath().equals(from.path())) {
      problem = "a multi-field cannot be copied";
    } else if (to instanceof ObjectProperty) {
      problem = "it is mapped as an object";
    } else if (to instanceof Field field && !field.sourcePath().equals(target)) {
      problem = "it is a multi-field";
    } else if (scope != null && !(from.nestedPath() + ".").startsWith(scope + ".")) {
      problem = "values can only be copied to the current nested document or to its parents";
    }
    if (problem != null) {
      throw EngineException.illegalArgument(
          "Cannot copy field [" + from.path() + "] to [" + target + "]: " + problem);
    }
  }

  private @Nullable String scopeOf(String path) {
    for (int dot = path.lastIndexOf('.'); dot > 0; dot = path.lastIndexOf('.', dot - 1)) {
      if (all.get(path.substring(0, dot)) instanceof ObjectProperty object) {
        return object.scope();
      }
    }
    return null;
  }

  private void limit(Setting setting, String what, long actual) {
    Settings settings = index.settings();
    if (actual > settings.integer(setting)) {
      throw EngineException.illegalArgument(
          "Limit of %s [%d] has been exceeded: see [%s]"
              .formatted(what, settings.integer(setting), setting.key()));
    }
  }
}
