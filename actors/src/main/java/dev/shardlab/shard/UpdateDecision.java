package dev.shardlab.shard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.script.Script;
import dev.shardlab.script.UpdateScript;
import org.jspecify.annotations.Nullable;

/** What an update, or the script of a reindex, has decided to do with a document. */
public record UpdateDecision(Kind kind, DocumentAddress address, JsonNode source) {
  public enum Kind {
    INDEX,
    DELETE,
    NOOP
  }

  /**
   * Runs a script over {@code ctx}, whose {@code op} starts as {@code operation}.
   *
   * @param isLenient whether an unknown {@code op} does nothing, as in an update, or is refused
   */
  public static UpdateDecision byScript(
      Script script,
      DocumentAddress address,
      long version,
      ObjectNode source,
      String operation,
      long nowMillis,
      boolean isLenient) {
    ObjectNode before =
        Json.object().put("op", operation).put("_now", nowMillis).put("_version", version);
    before
        .put("_index", address.index())
        .put("_id", address.id())
        .put("_routing", address.routing())
        .set("_source", source);
    ObjectNode after = UpdateScript.run(script, before);
    DocumentAddress target =
        new DocumentAddress(
            after.path("_index").asText(),
            address.type(),
            text(after, "_id"),
            text(after, "_routing"));
    String chosen = after.path("op").asText();
    Kind kind =
        switch (chosen.matches("index|create|delete") || !isLenient ? chosen : "noop") {
          case "index", "create" -> Kind.INDEX;
          case "delete" -> Kind.DELETE;
          case "noop" -> Kind.NOOP;
          default ->
              throw EngineException.illegalArgument(
                  "Operation type ["
                      + chosen
                      + "] not allowed, only [noop, index, delete] are allowed");
        };
    return new UpdateDecision(kind, target, after.path("_source"));
  }

  private static @Nullable String text(JsonNode context, String name) {
    return context.hasNonNull(name) ? context.path(name).asText() : null;
  }
}
