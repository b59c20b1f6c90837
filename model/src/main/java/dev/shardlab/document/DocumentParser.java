package dev.shardlab.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.settings.Setting;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Walks documents against one mapping, token by token. Reused, and confined to one thread. */
public final class DocumentParser {
  private static final int LONGEST_PREVIEW = 100;

  private final Mapping mapping;
  private final DynamicFields dynamicFields;
  private final List<String> loadedPatterns;
  private final ParsedDocument document;
  private ObjectTarget root;
  private String id = "";

  public DocumentParser(Mapping mapping) {
    this.mapping = mapping;
    this.dynamicFields = new DynamicFields(mapping);
    this.loadedPatterns = mapping.settings().list(Setting.LOADED_FIELDS);
    this.document = new ParsedDocument(mapping);
    this.root = new ObjectTarget(mapping.root(), null, loadedPatterns);
  }

  /** Refuses a document that does not fit. The result is overwritten by the next call. */
  public ParsedDocument parse(String id, BytesRef source) {
    this.id = id;
    if (root.update() != null) {
      root = new ObjectTarget(mapping.root(), null, loadedPatterns);
    }
    try (JsonParser json = Json.FACTORY.createParser(source.bytes, source.offset, source.length)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new BadDocument("failed to parse: a document must be a JSON object");
      }
      object(root, json, document.start());
      if (json.nextToken() != null) {
        throw new BadDocument("failed to parse: found more data after the document");
      }
      document.finish(root.update());
      return document;
    } catch (BadDocument e) {
      throw e.on(mapping.engine());
    } catch (ValueReader.ImmenseTerm e) {
      throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
    } catch (JsonProcessingException e) {
      EngineException cause = Json.malformed(e);
      throw new BadDocument("failed to parse: " + cause.reason(), cause).on(mapping.engine());
    } catch (IOException e) {
      throw new BadDocument("failed to parse: " + e.getMessage()).on(mapping.engine());
    }
  }

  private void object(ObjectTarget object, JsonParser json, Row outer) throws IOException {
    if (!object.property().enabled()) {
      json.skipChildren();
      return;
    }
    Row row = document.enter(object.property(), outer);
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      member(object, name, json, row);
    }
    document.leave(object.property(), row);
  }

  private void member(ObjectTarget parent, String name, JsonParser json, Row row)
      throws IOException {
    Target target = parent.child(name);
    if (target == null) {
      unmapped(parent, name, json, row);
    } else {
      value(target, json, row);
    }
  }

  private void value(Target target, JsonParser json, Row row) throws IOException {
    JsonToken token = json.currentToken();
    if (token == JsonToken.START_ARRAY) {
      array(target, json, row);
    } else if (target instanceof FieldTarget field) {
      if (token == JsonToken.START_OBJECT) {
        structured(field, JsonValues.tree(json), row);
      } else {
        index(field, json, row);
        copy(field.field(), json, null, row);
      }
    } else if (target instanceof ObjectTarget object) {
      if (token == JsonToken.START_OBJECT) {
        object(object, json, row);
      } else if (token != JsonToken.VALUE_NULL && object.property().enabled()) {
        throw new BadDocument(
            "object mapping for [%s] tried to parse its value as an object, but found a concrete value"
                .formatted(object.property().path()));
      }
    }
  }

  private void array(Target target, JsonParser json, Row row) throws IOException {
    if (target instanceof FieldTarget field && field.takesArrays()) {
      JsonNode array = JsonValues.tree(json);
      for (JsonNode point : array.path(0).isNumber() ? List.of(array) : array) {
        structured(field, point, row);
      }
      return;
    }
    while (json.nextToken() != JsonToken.END_ARRAY) {
      value(target, json, row);
    }
  }

  private void unmapped(ObjectTarget parent, String name, JsonParser json, Row row)
      throws IOException {
    int dot = name.indexOf('.');
    if (dot == 0 || name.isBlank()) {
      throw new BadDocument(
          "field name [" + parent.property().pathOf(name) + "] cannot have an empty part");
    } else if (dot == name.length() - 1) {
      member(parent, name.substring(0, dot), json, row);
    } else if (dot > 0) {
      dotted(parent, name.substring(0, dot), name.substring(dot + 1), json, row);
    } else if (parent == root && MetaFields.isMetadata(name)) {
      document.addMetadata(name, json);
    } else {
      Target drafted = dynamicFields.forValue(parent, name, json);
      if (drafted != null) {
        value(drafted, json, row);
      } else if (json.currentToken() == JsonToken.START_ARRAY) {
        while (json.nextToken() != JsonToken.END_ARRAY) {
          member(parent, name, json, row);
        }
      } else {
        json.skipChildren();
      }
    }
  }

  private void dotted(ObjectTarget parent, String first, String rest, JsonParser json, Row outer)
      throws IOException {
    ObjectTarget object = intermediate(parent, first);
    if (object == null) {
      json.skipChildren();
      return;
    }
    Row row = document.enter(object.property(), outer);
    member(object, rest, json, row);
    document.leave(object.property(), row);
  }

  /** The object that a dotted name passes through, or null if what lies below is ignored. */
  private @Nullable ObjectTarget intermediate(ObjectTarget parent, String name) {
    Target found = parent.child(name);
    Target target = found != null ? found : dynamicFields.forObject(parent, name);
    if (target instanceof FieldTarget field) {
      throw new BadDocument(
          "Existing mapping for [%s] must be of type object but found [%s]."
              .formatted(field.field().path(), field.field().typeName()));
    }
    return target instanceof ObjectTarget object && object.property().enabled() ? object : null;
  }

  private void structured(FieldTarget target, JsonNode value, Row row) throws IOException {
    index(target, value, row);
    copy(target.field(), JsonValues.stream(value), value, row);
  }

  /** Reading a structured value uses its parser up, so each multi-field gets a fresh one. */
  private void index(FieldTarget target, JsonNode value, Row row) throws IOException {
    read(target, JsonValues.stream(value), row);
    for (FieldTarget multiField : target.multiFields()) {
      index(multiField, value, row);
    }
  }

  private void index(FieldTarget target, JsonParser json, Row row) throws IOException {
    if (target.takesArrays()) {
      index(target, JsonValues.tree(json), row);
      return;
    }
    read(target, json, row);
    for (int i = 0; i < target.multiFields().size(); i++) {
      index(target.multiFields().get(i), json, row);
    }
  }

  private void read(FieldTarget target, JsonParser given, Row row) throws IOException {
    JsonParser json = given;
    if (target.reader().isNull(json)) {
      if (target.nullValue() == null) {
        return;
      }
      json = JsonValues.stream(target.nullValue());
    }
    boolean scalar = json.currentToken().isScalarValue();
    int mark = row.size();
    try {
      if (!target.reader().read(json, row)) {
        document.ignoreLong(target.field());
      }
    } catch (EngineException e) {
      if (!target.ignoresMalformed() || !(scalar || target.takesArrays())) {
        throw malformed(
            target.field(), scalar && json.hasCurrentToken() ? json.getText() : "{...}", e);
      }
      document.ignore(target.field());
    }
    if (!target.loaded()) {
      row.truncate(mark);
    }
  }

  /** A copy is not copied again. */
  private void copy(Field from, JsonParser json, @Nullable JsonNode tree, Row row)
      throws IOException {
    for (int i = 0; i < from.copyTo().size(); i++) {
      if (copyTarget(from.copyTo().get(i), json) instanceof FieldTarget to) {
        Row holder = row.enclosing(to.field().nestedPath());
        if (tree == null) {
          index(to, json, holder);
        } else {
          index(to, tree, holder);
        }
      }
    }
  }

  private @Nullable Target copyTarget(String path, JsonParser json) throws IOException {
    ObjectTarget parent = root;
    int start = 0;
    for (int dot; parent != null && (dot = path.indexOf('.', start)) >= 0; start = dot + 1) {
      parent = intermediate(parent, path.substring(start, dot));
    }
    String name = path.substring(start);
    Target target = parent == null ? null : parent.child(name);
    return target != null || parent == null ? target : dynamicFields.forValue(parent, name, json);
  }

  private BadDocument malformed(Field field, String value, EngineException cause) {
    return new BadDocument(
        "failed to parse field [%s] of type [%s] in document with id '%s'. Preview of field's value: '%s'"
            .formatted(
                field.path(),
                field.typeName(),
                id,
                value.substring(0, Math.min(value.length(), LONGEST_PREVIEW))),
        cause);
  }
}
