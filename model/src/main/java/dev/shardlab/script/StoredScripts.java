package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The scripts that a cluster keeps under {@code _scripts/<id>}. */
public record StoredScripts(Map<String, Script> byId) {
  public static final StoredScripts NONE = new StoredScripts(Map.of());

  private static final String JSON = "application/json";

  public StoredScripts {
    byId = Map.copyOf(byId);
  }

  /** Reads the body of {@code PUT _scripts/<id>}. */
  public static Script parse(JsonNode body) {
    Script script =
        Options.read(
            "stored script",
            Options.PARSING,
            body,
            options -> options.object("script", StoredScripts::read));
    if (script == null) {
      throw EngineException.illegalArgument("must specify [script] for a stored script");
    }
    return script;
  }

  private static Script read(Options options) {
    String lang = options.string("lang");
    JsonNode source = options.has("source") ? options.node("source") : options.node("code");
    options.object(
        "options",
        inner -> {
          String type = inner.string("content_type", JSON);
          if (!type.startsWith(JSON)) {
            inner.unsupported("content_type");
          }
          return type;
        });
    if (lang == null || source == null) {
      throw EngineException.illegalArgument(
          "must specify " + (lang == null ? "lang" : "source") + " for stored script");
    }
    return new Script(text(source), lang, Json.object());
  }

  /** A template may be given as JSON. */
  static String text(JsonNode source) {
    return source.isContainerNode()
        ? new String(Json.bytes(source), StandardCharsets.UTF_8)
        : source.asText();
  }

  public StoredScripts with(String id, Script script) {
    Map<String, Script> more = new TreeMap<>(byId);
    more.put(id, script);
    return new StoredScripts(more);
  }

  public StoredScripts without(String id) {
    Map<String, Script> fewer = new TreeMap<>(byId);
    if (fewer.remove(id) == null) {
      throw notFound("stored script [" + id + "] does not exist and cannot be deleted");
    }
    return new StoredScripts(fewer);
  }

  public @Nullable Script get(String id) {
    return byId.get(id);
  }

  /** The answer to {@code GET _scripts/<id>}. */
  public ObjectNode describe(String id) {
    Script script = get(id);
    ObjectNode answer = Json.object().put("_id", id).put("found", script != null);
    if (script != null) {
      answer.putObject("script").put("lang", script.lang()).put("source", script.source());
    }
    return answer;
  }

  Script require(String id) {
    Script script = get(id);
    if (script == null) {
      throw notFound("unable to find script [" + id + "] in cluster state");
    }
    return script;
  }

  private static EngineException notFound(String reason) {
    return new EngineException(404, "resource_not_found_exception", reason);
  }
}
