package dev.shardlab.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads NDJSON, bulk format, dumps of search hits, and arrays of documents or hits. */
final class JsonReader implements DocumentReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_YAML_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(Json.FACTORY.streamReadConstraints())
          .build();
  private static final Set<String> ACTIONS = Set.of("index", "create", "update", "delete");

  private final DataFile file;
  private long line;

  JsonReader(DataFile file) {
    this.file = file;
  }

  @Override
  public Dialect dialect() {
    return Dialect.JSON;
  }

  @Override
  public @Nullable LineScanner scanner(FieldSelection selection, DocumentBlock block) {
    // A reader has a current line, so each thread needs its own.
    return holdsPlainDocuments()
        ? new JsonLineScanner(new JsonReader(file), selection, block)
        : null;
  }

  /**
   * It reads past the earlier lines again. A scanner mostly stops in the first line, or at an
   * error.
   */
  @Override
  public List<String> read(
      InputStream in, LineStart from, FieldSelection selection, Consumer<InputDocument> consumer) {
    line = 0;
    try (JsonParser parser = FACTORY.createParser(in)) {
      ObjectNode first = next(parser, FieldSelection.all());
      if (first == null) {
        return List.of();
      }
      if (isAction(first)) {
        readBulk(parser, first, selection, consumer);
      } else if (isHit(first)) {
        readHits(parser, first, selection, consumer);
      } else {
        selection.prune(first);
        for (ObjectNode fields = first; fields != null; fields = next(parser, selection)) {
          if (line >= from.line()) {
            consumer.accept(InputDocument.of(fields, line));
          }
        }
      }
      return List.of();
    } catch (IOException e) {
      throw placeOf(e).error(e);
    }
  }

  /** Whether the file starts as a dump does, with the name of an index. */
  static boolean namesIndices(DataFile file) {
    JsonReader reader = new JsonReader(file);
    try (JsonParser parser = FACTORY.createParser(file.open("", Progress.SILENT))) {
      ObjectNode first = reader.next(parser, FieldSelection.all());
      return first != null && first.findValue("_index") != null;
    } catch (IOException e) {
      throw reader.placeOf(e).error(e);
    }
  }

  /** The document in these bytes, or null if they hold anything else, or more. */
  @Nullable ObjectNode soleDocument(byte[] bytes, int from, int to, FieldSelection selection) {
    try (JsonParser parser = FACTORY.createParser(bytes, from, to - from)) {
      ObjectNode fields = next(parser, selection);
      return parser.nextToken() == null ? fields : null;
    } catch (IOException | InputException reportedByRead) {
      return null;
    }
  }

  private boolean holdsPlainDocuments() {
    try (InputStream in = file.open("", Progress.SILENT);
        JsonParser parser = FACTORY.createParser(in)) {
      ObjectNode first = next(parser, FieldSelection.all());
      return first != null && !isAction(first) && !isHit(first);
    } catch (IOException | InputException reportedByRead) {
      return false;
    }
  }

  private static boolean isHit(ObjectNode record) {
    return record.path("_source").isObject() || record.path("hits").path("hits").isArray();
  }

  /** An object left open is only found out on the next line, which is not the one to mend. */
  private Place placeOf(IOException failure) {
    JsonLocation at =
        failure instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
    if (at == null || failure instanceof JsonEOFException) {
      return file.at(line);
    }
    boolean leftOpen =
        at.getLineNr() == line + 1
            && at.getColumnNr() <= 2
            && String.valueOf(failure.getMessage()).contains("('{'");
    return file.at(leftOpen ? line : at.getLineNr());
  }

  private static boolean isAction(ObjectNode object) {
    if (object.size() != 1 || !ACTIONS.contains(object.fieldNames().next())) {
      return false;
    }
    JsonNode target = object.elements().next();
    return target.isObject()
        && target
            .propertyStream()
            .map(Map.Entry::getKey)
            .allMatch(key -> key.matches("_.*|routing|version.*|pipeline"));
  }

  private void readBulk(
      JsonParser parser,
      ObjectNode first,
      FieldSelection selection,
      Consumer<InputDocument> consumer)
      throws IOException {
    for (ObjectNode action = first; action != null; action = next(parser, FieldSelection.all())) {
      JsonNode target = action.has("index") ? action.path("index") : action.path("create");
      if (action.size() != 1 || !target.isObject()) {
        throw file.at(line)
            .error(
                isAction(action)
                    ? "a data file takes only index and create actions. Send updates and deletes from a Console script"
                    : "expected an action such as {\"index\":{}}, as on the first line, but found a document");
      }
      ObjectNode fields = next(parser, selection);
      if (fields == null) {
        throw file.at(line).error("this action has no document after it");
      }
      consumer.accept(document(target, fields));
    }
  }

  private void readHits(
      JsonParser parser,
      ObjectNode first,
      FieldSelection selection,
      Consumer<InputDocument> consumer)
      throws IOException {
    for (ObjectNode record = first; record != null; record = next(parser, FieldSelection.all())) {
      for (JsonNode hit : record.has("hits") ? record.path("hits").path("hits") : List.of(record)) {
        if (!(hit.path("_source") instanceof ObjectNode fields)) {
          throw file.at(line).error("expected a search hit with a \"_source\"");
        }
        selection.prune(fields);
        consumer.accept(document(hit, fields));
      }
    }
  }

  private InputDocument document(JsonNode metadata, ObjectNode fields) {
    return new InputDocument(
        InputDocument.text(metadata.get("_index")),
        InputDocument.text(metadata.get("_id")),
        InputDocument.text(metadata.get(metadata.has("routing") ? "routing" : "_routing")),
        fields,
        line);
  }

  private @Nullable ObjectNode next(JsonParser parser, FieldSelection selection)
      throws IOException {
    JsonToken token = parser.nextToken();
    while (token == JsonToken.END_ARRAY
        || (token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot())) {
      token = parser.nextToken();
    }
    if (token == null) {
      return null;
    }
    line = parser.currentTokenLocation().getLineNr();
    if (token != JsonToken.START_OBJECT) {
      throw file.at(line)
          .error(
              "a document must be a JSON object, but this starts with "
                  + InputException.quote(parser.getText()));
    }
    return object(parser, selection);
  }

  private ObjectNode object(JsonParser parser, FieldSelection selection) throws IOException {
    ObjectNode object = Json.object();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      FieldSelection child = selection.child(key);
      parser.nextToken();
      if (child == null) {
        parser.skipChildren();
      } else if (object.replace(key, value(parser, child)) != null) {
        throw file.at(line).error("the key " + InputException.quote(key) + " is there twice");
      }
    }
    return object;
  }

  private JsonNode value(JsonParser parser, FieldSelection selection) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser, selection);
      case START_ARRAY -> {
        ArrayNode array = Json.array();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(value(parser, selection));
        }
        yield array;
      }
      case VALUE_STRING -> TextNode.valueOf(parser.getText());
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? BigIntegerNode.valueOf(parser.getBigIntegerValue())
              : LongNode.valueOf(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> fraction(parser);
      case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
      default -> NullNode.getInstance();
    };
  }

  /** Keeps the digits as written, for keyword fields. NaN is how pandas writes a gap. */
  private JsonNode fraction(JsonParser parser) throws IOException {
    if (!parser.isNaN()) {
      try {
        return DecimalNode.valueOf(parser.getDecimalValue());
      } catch (NumberFormatException e) {
        throw file.at(line)
            .error(
                InputException.quote(parser.getText())
                    + " cannot be indexed: its exponent is too large");
      }
    }
    if (Double.isNaN(parser.getDoubleValue())) {
      return NullNode.getInstance();
    }
    throw file.at(line).error(parser.getText() + " cannot be indexed: numbers must be finite");
  }
}
