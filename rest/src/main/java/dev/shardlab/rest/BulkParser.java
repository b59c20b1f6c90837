package dev.shardlab.rest;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.shard.Write;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Splits a bulk body into writes. Only the action lines are parsed: sources go on as slices. */
final class BulkParser {
  private static final Map<String, Write.Action> ACTIONS =
      Map.of(
          "index",
          Write.Action.INDEX,
          "create",
          Write.Action.CREATE,
          "update",
          Write.Action.UPDATE,
          "delete",
          Write.Action.DELETE);

  /** Keys of an action line that differ from the URL's names. */
  private static final Map<String, String> RENAMED =
      Map.of("_index", "index", "_id", "id", "_type", "type");

  private static final Set<String> SAME_AS_IN_URL =
      Set.of(
          "routing",
          "op_type",
          "version",
          "version_type",
          "if_seq_no",
          "if_primary_term",
          "retry_on_conflict",
          "pipeline",
          "require_alias",
          "_source");

  /** What a write takes on its way, with its outcome. */
  private static final int BYTES_PER_WRITE = 384;

  private final NdjsonLines lines;
  private final boolean hasTypes;
  private final Supplier<StoredScripts> askForScripts;

  /** Null until an update needs them. */
  private @Nullable StoredScripts scripts;

  /** The request's own options, which each action line starts from. */
  private final Map<String, String> defaults = new HashMap<>();

  private final Map<String, String> current = new HashMap<>();
  private final RestRequest item;
  private @Nullable RepeatedAction last;

  /** Where the current action line has its id, if that is a string; else -1. */
  private int idStart;

  private int idEnd;

  BulkParser(RestRequest request, Engine engine, Supplier<StoredScripts> askForScripts) {
    this.lines = new NdjsonLines(request.requiredBody(), "bulk");
    this.hasTypes = engine.has(RestTraits.MAPPING_TYPES);
    this.askForScripts = askForScripts;
    this.item =
        new RestRequest(
            request.method(), Map.of(), current, request.body(), request.caller(), request.clock());
    defaults.putAll(request.parameters());
    defaults.putAll(request.variables());
  }

  List<Write> parse() {
    List<Write> writes = new ArrayList<>();
    AllocationTracker meter = new AllocationTracker();
    while (lines.hasNext()) {
      BytesRef line = lines.next();
      Write write = last == null ? null : last.read(line, lines);
      if (write == null) {
        write = parseWrite(line);
      }
      if (write != null) {
        meter.add(BYTES_PER_WRITE);
        writes.add(write);
      }
    }
    if (writes.isEmpty()) {
      throw EngineException.validation("no requests added");
    }
    return writes;
  }

  /** Null for a blank line. */
  private @Nullable Write parseWrite(BytesRef line) {
    Write.Action action = readActionLine(line);
    if (action == null) {
      return null;
    }
    if (action != Write.Action.DELETE && !lines.hasNext()) {
      throw malformed("a source on the next line");
    }
    Write write = readWrite(action);
    last = action == Write.Action.UPDATE ? null : new RepeatedAction(write, line, idStart, idEnd);
    return write;
  }

  private Write readWrite(Write.Action action) {
    WriteOptions options = new WriteOptions(item);
    return switch (action) {
      case INDEX ->
          options.write(WriteOptions.action(item.string("op_type", "index")), lines.next());
      case CREATE -> options.write(action, lines.next());
      case DELETE -> options.write(action, Write.NO_SOURCE);
      case UPDATE -> {
        scripts = requireNonNullElseGet(scripts, askForScripts);
        yield options.update(lines.nextJson(), scripts);
      }
    };
  }

  /** Leaves the line's options in {@link #current}. Null for a blank line. */
  private Write.@Nullable Action readActionLine(BytesRef line) {
    current.clear();
    current.putAll(defaults);
    idStart = -1;
    try (JsonParser parser = Json.FACTORY.createParser(line.bytes, line.offset, line.length)) {
      if (parser.nextToken() == null) {
        return null;
      }
      expect(parser.currentToken(), JsonToken.START_OBJECT);
      expect(parser.nextToken(), JsonToken.FIELD_NAME);
      Write.Action action = ACTIONS.get(parser.currentName());
      if (action == null) {
        throw malformed(
            "one of [create, delete, index, update] but found [" + parser.currentName() + "]");
      }
      expect(parser.nextToken(), JsonToken.START_OBJECT);
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        readOption(key, parser);
      }

      return action;
    } catch (IOException e) {
      String problem =
          e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
      throw EngineException.badRequest(
          "json_parse_exception",
          "Malformed action/metadata line [" + lines.number() + "]: " + problem);
    }
  }

  private void readOption(String key, JsonParser parser) throws IOException {
    String name = SAME_AS_IN_URL.contains(key) ? key : RENAMED.get(key);
    if (name == null || (name.equals("type") && !hasTypes)) {
      throw EngineException.illegalArgument(
          "Action/metadata line ["
              + lines.number()
              + "] contains an unknown parameter ["
              + key
              + "]");
    }
    JsonToken value = parser.nextToken();
    if (value.isStructStart() && name.equals("_source")) {
      SourceFilter filter = SourceFilter.parse(Json.read(parser));
      current.putAll(
          Map.of(
              name,
              "true",
              "_source_includes",
              String.join(",", filter.includes()),
              "_source_excludes",
              String.join(",", filter.excludes())));
    } else if (value.isStructStart()) {
      throw malformed("a simple value for field [" + key + "] but found [" + value + "]");
    } else if (value != JsonToken.VALUE_NULL) {
      current.put(name, parser.getText());
    }
    if (name.equals("id") && value == JsonToken.VALUE_STRING) {
      idStart = (int) parser.currentTokenLocation().getByteOffset();
      idEnd = (int) parser.currentLocation().getByteOffset();
    }
  }

  private void expect(@Nullable JsonToken found, JsonToken expected) {
    if (found != expected) {
      throw malformed(expected + " but found [" + found + "]");
    }
  }

  private EngineException malformed(String expected) {
    return EngineException.illegalArgument(
        "Malformed action/metadata line [" + lines.number() + "], expected " + expected);
  }
}
