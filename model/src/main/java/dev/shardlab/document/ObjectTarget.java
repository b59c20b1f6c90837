package dev.shardlab.document;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.ObjectProperty;
import dev.shardlab.mapping.Property;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of the mapping, and the fields that the current document would add to it. */
final class ObjectTarget implements Target {
  private final ObjectProperty property;
  private final @Nullable ObjectTarget parent;
  private final List<String> loadedPatterns;
  private final Map<String, Target> children = new HashMap<>();
  private @Nullable ObjectNode update;

  ObjectTarget(
      ObjectProperty property, @Nullable ObjectTarget parent, List<String> loadedPatterns) {
    this.property = property;
    this.parent = parent;
    this.loadedPatterns = loadedPatterns;
  }

  ObjectProperty property() {
    return property;
  }

  /** Null if the name is unmapped. */
  @Nullable Target child(String name) {
    Target child = children.get(name);
    if (child != null) {
      return child;
    }
    Property mapped = property.properties().get(name);
    return mapped == null ? null : remember(name, mapped);
  }

  /** Adds a new field for the rest of this document, and to the update. */
  Target draft(String name, Property drafted, ObjectNode definition) {
    openUpdate().withObjectProperty("properties").set(name, definition);
    Target target = remember(name, drafted);
    if (target instanceof ObjectTarget object) {
      object.update = definition;
    }
    return target;
  }

  /** The mapping of the drafted fields at and below this object, or null if there are none. */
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

  private Target remember(String name, Property child) {
    Target target;
    if (child instanceof Field field) {
      target = FieldTarget.of(field, loadedPatterns);
    } else if (child instanceof ObjectProperty object) {
      target = new ObjectTarget(object, this, loadedPatterns);
    } else {
      throw new BadDocument("Cannot write to a field alias [" + child.path() + "].");
    }
    children.put(name, target);
    return target;
  }
}
