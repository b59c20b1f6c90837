package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.segment.Snapshot;
import org.jspecify.annotations.Nullable;

/** A script of a request. A stored one is replaced by its source, so equal scripts act alike. */
public record Script(String source, String lang, JsonNode params) {
  public static final String PAINLESS = "painless";

  public static Script of(String source) {
    return new Script(source, PAINLESS, Json.object());
  }

  /** Reads a script that is given as its source, or as an object with a source or an id. */
  public static Script parse(JsonNode json, StoredScripts stored) {
    return json.isTextual()
        ? of(json.asText())
        : Options.read("script", Options.X_CONTENT, json, options -> read(options, stored));
  }

  private static Script read(Options options, StoredScripts stored) {
    if (options.has("file")) {
      throw options.error(
          "unknown field [file]: scripts are no longer read from files. Store the script with"
              + " PUT _scripts/<id>, and refer to it as {\"id\": \"<id>\"}");
    }
    String source = either(options, "source", "inline");
    String id = either(options, "id", "stored");
    String lang = options.string("lang");
    JsonNode params = options.has("params") ? options.required("params") : Json.object();
    if (!params.isObject()) {
      throw options.invalid("params", "an object");
    }
    if (options.has("options") && !options.required("options").isEmpty()) {
      throw options.error("illegal compiler options " + options.node("options") + " specified");
    }
    if (id == null) {
      if (source == null) {
        throw options.error(
            "must specify either [source] for an inline script or [id] for a stored script");
      }
      return new Script(source, lang == null ? PAINLESS : lang, params);
    }
    if (source != null) {
      throw options.error("must only use one of [source, id] when specifying a script");
    }
    if (lang != null) {
      throw options.error("illegally specified <lang> for a stored script");
    }
    Script found = stored.require(id);
    return new Script(found.source, found.lang, params);
  }

  private static @Nullable String either(Options options, String name, String oldName) {
    String value = options.string(name);
    return value == null ? options.string(oldName) : value;
  }

  /** This script, ready to run over the documents of one search. */
  @SuppressWarnings("DoNotCallSuggester")
  public DocScript bind(Snapshot snapshot) {
    throw EngineException.unsupported("[script]");
  }

  /** Whether the same documents always give the same results, so that they may be cached. */
  public boolean isDeterministic() {
    return !source.contains("random");
  }

  /** Whether the script reads {@code _score}. */
  public boolean needsScore() {
    return source.contains("_score");
  }
}
