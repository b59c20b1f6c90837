package dev.shardlab.operation;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.document.ParsingFailure;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.DataStream;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.shard.Write;
import java.io.IOException;
import org.apache.lucene.util.BytesRef;

/** The rules for a write to a data stream or to one of its backing indices. */
final class DataStreamWrites {
  private DataStreamWrites() {}

  static void check(Write write, DataStream stream, Engine engine) {
    boolean creates =
        write.action() == Write.Action.CREATE || write.condition() instanceof WriteCondition.Absent;
    if (write.address().index().equals(stream.name())) {
      if (!creates) {
        throw EngineException.illegalArgument(
            "only write ops with an op_type of create are allowed in data streams");
      }
      if (write.address().routing() != null) {
        throw EngineException.illegalArgument(
            "index request targeting data stream ["
                + stream.name()
                + "] specifies a custom routing. target the backing indices directly or remove the custom routing.");
      }
    } else if (creates
        || (write.action() == Write.Action.INDEX
            && !(write.condition() instanceof WriteCondition.Unchanged))) {
      throw EngineException.illegalArgument(
          "index request with op_type=%s targeting backing indices is disallowed, target corresponding data stream [%s] instead"
              .formatted(
                  creates ? "create" : "index and no if_primary_term and if_seq_no set",
                  stream.name()));
    }
    if (write.source().length > 0 && !hasOneValue(write.source(), stream.timestampField())) {
      boolean custom = engine.has(IngestTraits.CUSTOM_TIMESTAMP_FIELD);
      String reason =
          custom
              ? "documents must contain a single-valued timestamp field '%s' of date type"
              : "data stream timestamp field [%s] is missing";
      throw new ParsingFailure(
              "failed to parse",
              EngineException.illegalArgument(reason.formatted(stream.timestampField())))
          .on(engine);
    }
  }

  /** Malformed JSON passes, for the shard to report. */
  private static boolean hasOneValue(BytesRef source, String field) {
    try (JsonParser json = Json.FACTORY.createParser(source.bytes, source.offset, source.length)) {
      return json.nextToken() != JsonToken.START_OBJECT || countBelow(json, field) == 1;
    } catch (IOException e) {
      return true;
    }
  }

  /**
   * The values at a path below the object that the parser has entered. It stops at a key that is
   * the whole path.
   */
  private static int countBelow(JsonParser json, String path) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      JsonToken value = json.nextToken();
      if (name.equals(path)) {
        JsonNode found = Json.read(json);
        return found.isArray() ? found.size() : found.isNull() ? 0 : 1;
      }
      if (value == JsonToken.START_OBJECT && path.startsWith(name + ".")) {
        return countBelow(json, path.substring(name.length() + 1));
      }
      json.skipChildren();
    }
    return 0;
  }
}
