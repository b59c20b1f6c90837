package dev.shardlab.document;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.ObjectProperty;
import dev.shardlab.mapping.Property;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of the mapping, and the fields that the current document would add to it. */
final class ObjectTarget implements PropertyTarget {
  private record NewField(ObjectNode definition, PropertyTarget target) {}

  private final ObjectProperty property;
  private final @Nullable ObjectTarget parent;
  private final Mapping mapping;
  private final Map<String, PropertyTarget> children = new HashMap<>();
  private final Map<String, NewField> newFields = new HashMap<>();
  private @Nullable ObjectNode update;

  ObjectTarget(ObjectProperty property, @Nullable ObjectTarget parent, Mapping mapping) {
    this.property = property;
    this.parent = parent;
    this.mapping = mapping;
  }

  ObjectProperty property() {
    return property;
  }

  /** Null if the name is unmapped, or {@link #awaitsValue}. */
  @Nullable PropertyTarget child(String name) {
    PropertyTarget child = children.get(name);
    if (child != null) {
      return child;
    }
    Property mapped = property.properties().get(name);
    if (mapped != null && !awaitsValue(mapped)) {
      child = target(mapped);
      children.put(name, child);
    }
    return child;
  }

  /**
   * Adds a new field to the update. As in the engines, each value of a new field is mapped by
   * itself, and they must agree: {@code [1, 1.5]} is refused.
   */
  PropertyTarget addField(String name, ObjectNode definition) {
    String path = property.pathOf(name);
    NewField earlier = newFields.get(name);
    if (earlier != null) {
      if (!earlier.definition().equals(definition)) {
        mapping.requireAgreement(path, earlier.definition(), definition);
      }
      return earlier.target();
    }
    PropertyTarget target;
    try {
      target = target(mapping.newProperty(property, name, definition));
    } catch (EngineException e) {
      throw new ParsingFailure("failed to map the new field [" + path + "]: " + e.reason());
    }
    newFields.put(name, new NewField(definition.deepCopy(), target));
    openUpdate().withObjectProperty("properties").set(name, definition);
    if (target instanceof ObjectTarget object) {
      object.update = definition;
    }
    return target;
  }

  /** Whether its mapping is to be completed by the first document that has a value. */
  private static boolean awaitsValue(@Nullable Property property) {
    return property instanceof Field field && field.type().parameterAwaitingValue() != null;
  }

  boolean hasNewField(String name) {
    return newFields.containsKey(name);
  }

  /** The mapping of the new fields at and below this object, or null if there are none. */
  @Nullable ObjectNode update() {
    return update;
  }

  private ObjectNode openUpdate() {
    if (update != null) {
      return update;
    }
    if (parent == null) {
      update = Json.object();
    } else {
      String name = property.path().substring(property.path().lastIndexOf('.') + 1);
      update = parent.openUpdate().withObjectProperty("properties").withObjectProperty(name);
      update.put("type", property.isNested() ? "nested" : "object");
    }
    return update;
  }

  private PropertyTarget target(Property child) {
    if (child instanceof Field field) {
      return FieldTarget.of(field, mapping);
    } else if (child instanceof ObjectProperty object) {
      return new ObjectTarget(object, this, mapping);
    }
    throw new ParsingFailure("Cannot write to a field alias [" + child.path() + "].");
  }
}
