package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.JoinRelations;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.json.Json;
import org.apache.lucene.util.BytesRef;

/**
 * {@code join}: the name of a document's relation, and a further column of ids for each kind of
 * parent.
 */
final class JoinType extends NameType {
  private final JoinRelations relations;

  JoinType(Parameters parameters) {
    super(parameters);
    if (path().contains(".")) {
      throw EngineException.illegalArgument(
          "join field [" + path() + "] cannot be added inside an object or in a multi-field");
    }
    parameters.get("eager_global_ordinals").updatable().flag(true);
    parameters.get("eager_global_ordinals").alwaysShow();
    relations =
        JoinRelations.parse(
            parameters
                .get("relations")
                .updatableIf(
                    (before, after) ->
                        JoinRelations.parse(before).mayBecome(JoinRelations.parse(after)))
                .read(Json.object(), "an object", JoinType::withLoneChildrenUnwrapped));
    allow(Capability.SINGLE_VALUE);
    deny(Capability.COPY_TO);
  }

  @Override
  public JoinRelations relations() {
    return relations;
  }

  @Override
  public FieldType key(String parent) {
    return new NameType(parameters.at(JoinRelations.idField(path(), parent)));
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    JsonNode given = value.tree();
    given
        .fieldNames()
        .forEachRemaining(
            key -> {
              if (!key.equals("name") && !key.equals("parent")) {
                throw EngineException.illegalArgument(
                    "unknown field name [" + key + "] in join field [" + path() + "]");
              }
            });
    String name = given.isObject() ? given.path("name").asText() : given.asText();
    String parent = relations.parentOf(name);
    if (parent == null && !relations.isParent(name)) {
      throw EngineException.illegalArgument(
          "unknown join name [" + name + "] for field [" + path() + "]");
    }
    if (parent != null) {
      JsonNode id = given.path("parent");
      require("parent", id.isTextual() || id.isNumber());
      require("routing", into.isRouted());
      into.add(JoinRelations.idField(path(), parent), new BytesRef(id.asText()));
    }
    if (relations.isParent(name)) {
      into.add(JoinRelations.idField(path(), name), new BytesRef(into.documentId()));
    }
    into.add(new BytesRef(name));
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return value.tree();
  }

  private void require(String what, boolean present) {
    if (!present) {
      throw EngineException.illegalArgument(
          "[" + what + "] is missing for join field [" + path() + "]");
    }
  }

  private static JsonNode withLoneChildrenUnwrapped(JsonNode relations) {
    if (!relations.isObject()) {
      throw new IllegalArgumentException("not an object");
    }
    ObjectNode shown = Json.object();
    relations.forEachEntry(
        (parent, children) ->
            shown.set(
                parent, children.isArray() && children.size() == 1 ? children.get(0) : children));
    return shown;
  }
}
