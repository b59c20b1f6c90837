package dev.shardlab.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.ValueSink;
import dev.shardlab.json.Json;
import dev.shardlab.json.TreeParser;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Walks documents against one mapping, token by token. Reused, and confined to one thread. */
public final class DocumentParser {
  private final Mapping mapping;
  private final DynamicFields dynamicFields;
  private final ParsedDocument document;
  private final FieldWriter writer;
  private final FieldValue value = new FieldValue();
  private final boolean expandsDots;
  private final boolean allowsNullPoints;
  private ObjectTarget root;
  private FastDocumentParser fast;

  public DocumentParser(Mapping mapping) {
    this.mapping = mapping;
    this.allowsNullPoints = mapping.engine().has(MappingTraits.NULLS_IN_POINT_ARRAYS);
    this.expandsDots = mapping.engine().has(MappingTraits.EXPANDS_DOTTED_NAMES);
    this.dynamicFields = new DynamicFields(mapping);
    this.document = new ParsedDocument(mapping);
    this.writer = new FieldWriter(document, mapping.engine());
    this.root = new ObjectTarget(mapping.root(), null, mapping);
    this.fast = new FastDocumentParser(root, document, this::write, this::value);
  }

  /** Refuses a document that does not fit. The result is overwritten by the next call. */
  public ParsedDocument parse(String id, BytesRef source) {
    ParsedDocument parsed = parseFast(id, source);
    return parsed != null ? parsed : parseGenerally(id, source);
  }

  /** The same for a document that may have a routing, as the child of a join must. */
  public ParsedDocument parse(String id, @Nullable String routing, BytesRef source) {
    document.isRouted = routing != null;
    return parse(id, source);
  }

  /** Null if the document needs {@link #parseGenerally}. */
  @Nullable ParsedDocument parseFast(String id, BytesRef source) {
    forgetNewFields();
    if (!fast.read(id, source) || root.update() != null) {
      return null;
    }
    document.finish(null);
    return document;
  }

  ParsedDocument parseGenerally(String id, BytesRef source) {
    return read(id, () -> Json.FACTORY.createParser(source.bytes, source.offset, source.length));
  }

  /** The same for a document that is a tree already. */
  public ParsedDocument parse(String id, JsonNode source) {
    return read(id, () -> new TreeParser(source));
  }

  private void forgetNewFields() {
    dynamicFields.startDocument();
    if (root.update() != null) {
      root = new ObjectTarget(mapping.root(), null, mapping);
      fast = new FastDocumentParser(root, document, this::write, this::value);
    }
  }

  private ParsedDocument read(String id, IOSupplier<JsonParser> source) {
    forgetNewFields();
    try (JsonParser json = source.get()) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new ParsingFailure("failed to parse: a document must be a JSON object");
      }
      object(root, json, document.start(id));
      if (json.nextToken() != null) {
        throw new ParsingFailure("failed to parse: found more data after the document");
      }
      JsonNode update = root.update();
      if (update != null) {
        dynamicFields.check(update);
      }
      document.finish(update);
      return document;
    } catch (ParsingFailure e) {
      throw e.on(mapping.engine());
    } catch (ValueSink.Rejected e) {
      throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
    } catch (JsonProcessingException e) {
      EngineException cause = Json.malformed(e);
      throw new ParsingFailure("failed to parse: " + cause.reason(), cause).on(mapping.engine());
    } catch (IOException e) {
      throw new ParsingFailure("failed to parse: " + e.getMessage()).on(mapping.engine());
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
    PropertyTarget target = parent.child(name);
    if (target == null) {
      unmapped(parent, name, json, row);
    } else {
      value(target, json, row);
    }
  }

  private void value(PropertyTarget target, JsonParser json, Row row) throws IOException {
    JsonToken token = json.currentToken();
    if (token == JsonToken.START_ARRAY) {
      array(target, json, row);
    } else if (target instanceof FieldTarget field) {
      write(field, value.set(json), row);
    } else if (target instanceof ObjectTarget object) {
      if (token == JsonToken.START_OBJECT) {
        object(object, json, row);
      } else if (token != JsonToken.VALUE_NULL && object.property().enabled()) {
        throw new ParsingFailure(
            "object mapping for [%s] tried to parse its value as an object, but found a concrete value"
                .formatted(object.property().path()));
      }
    }
  }

  private void array(PropertyTarget target, JsonParser json, Row row) throws IOException {
    if (target instanceof FieldTarget field && field.takesArrays()) {
      JsonNode array = Json.read(json);
      for (JsonNode point : array.path(0).isNumber() ? List.of(array) : array) {
        if (point.isNull() && !allowsNullPoints && !field.ignoresMalformed()) {
          throw new ParsingFailure(
              "failed to parse field [%s] of type [%s]: an array of points cannot hold null"
                  .formatted(field.field().path(), field.field().typeName()));
        }
        write(field, value.set(point), row);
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
    boolean blankPart = name.isBlank() && (expandsDots || !name.equals(json.currentName()));
    if (dot == 0 && name.chars().allMatch(letter -> letter == '.')) {
      throw new ParsingFailure("field name cannot contain only the character [.]");
    } else if (dot == 0 || name.isEmpty() || blankPart) {
      throw new ParsingFailure(
          "field name [" + parent.property().pathOf(name) + "] cannot have an empty part");
    } else if (dot == name.length() - 1) {
      member(parent, name.substring(0, dot), json, row);
    } else if (dot > 0) {
      dotted(parent, name.substring(0, dot), name.substring(dot + 1), json, row);
    } else if (parent == root && MetaFields.isMetadata(name, mapping.engine())) {
      document.addMetadata(name, json);
    } else if (json.currentToken() == JsonToken.START_ARRAY
        && parent.property().properties().get(name) instanceof Field incomplete
        && incomplete.supports(Capability.ARRAY_VALUES)) {
      // The first vector's length completes the mapping.
      JsonNode vector = Json.read(json);
      if (parent.addField(
              name,
              incomplete.toJson().put(incomplete.type().parameterAwaitingValue(), vector.size()))
          instanceof FieldTarget field) {
        write(field, value.set(vector), row);
      }
    } else {
      PropertyTarget added = dynamicFields.forValue(parent, name, json);
      if (added != null) {
        value(added, json, row);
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
    boolean mapsNothing =
        !expandsDots && json.currentToken() == JsonToken.VALUE_NULL && parent.child(first) == null;
    if (mapsNothing) {
      member(parent, first, json, outer);
      return;
    }
    ObjectTarget object = intermediate(parent, first);
    if (object == null) {
      json.skipChildren();
      return;
    }
    if (object.property().isNested() && !expandsDots) {
      throw new ParsingFailure(
          "Cannot add a value for [%s.%s]: a dotted name cannot pass a nested field"
              .formatted(object.property().path(), rest));
    }
    Row row = document.enter(object.property(), outer);
    member(object, rest, json, row);
    document.leave(object.property(), row);
  }

  /** The object that a dotted name passes through, or null if what lies below is ignored. */
  private @Nullable ObjectTarget intermediate(ObjectTarget parent, String name) {
    PropertyTarget found = parent.child(name);
    PropertyTarget target = found != null ? found : dynamicFields.forObject(parent, name);
    if (target instanceof FieldTarget field) {
      throw new ParsingFailure(
          "Existing mapping for [%s] must be of type object but found [%s]."
              .formatted(field.field().path(), field.field().typeName()));
    }
    return target instanceof ObjectTarget object && object.property().enabled() ? object : null;
  }

  /** Gives a value to a field, and to those that it is copied to. A copy is not copied again. */
  private void write(FieldTarget target, FieldValue given, Row row) throws IOException {
    writer.write(target, given, row);
    List<String> copies = target.field().copyTo();
    for (int i = 0; i < copies.size(); i++) {
      if (copyTarget(copies.get(i), given) instanceof FieldTarget to) {
        writer.write(to, given, row.enclosing(to.field().nestedPath()));
      }
    }
  }

  private @Nullable PropertyTarget copyTarget(String path, FieldValue given) throws IOException {
    ObjectTarget parent = root;
    int start = 0;
    for (int dot; parent != null && (dot = path.indexOf('.', start)) >= 0; start = dot + 1) {
      parent = intermediate(parent, path.substring(start, dot));
    }
    String name = path.substring(start);
    PropertyTarget target = parent == null ? null : parent.child(name);
    if (target != null || parent == null) {
      return target;
    }
    JsonParser json = given.tree().traverse();
    json.nextToken();
    return dynamicFields.forValue(parent, name, json);
  }
}
