package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.script.compiler.Program;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.syntax.Parser;
import dev.shardlab.script.syntax.ScriptError;
import dev.shardlab.script.syntax.ScriptReads;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.segment.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script of a request. A stored one is replaced by its source, so equal scripts act alike. */
public record Script(String source, String lang, JsonNode params) {
  public static final String PAINLESS = "painless";
  private static final String EXPRESSION = "expression";
  private static final Pattern RANDOM_CALL = Pattern.compile("\\brandom\\s*+[(/]");

  public static Script of(String source) {
    return new Script(source, PAINLESS, Json.object());
  }

  /** Reads a script that is given as its source, or as an object with a source or an id. */
  public static Script parse(JsonNode json, StoredScripts stored) {
    return json.isTextual()
        ? of(json.asText())
        : Options.read("script", Options.X_CONTENT, json, options -> read(options, stored));
  }

  /** The script in a required option, whose parser may rename its errors. */
  public static Script parse(Options options, String name, StoredScripts stored) {
    JsonNode json = options.required(name);
    return options.parsing(() -> parse(json, stored));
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
        throw options.missing(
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
  public DocScript bind(Snapshot snapshot) {
    return bind(ShardReader.of(snapshot), 0);
  }

  /** The same, with the seed that {@code Math.random()} draws from. */
  public DocScript bind(ShardReader reader, long seed) {
    return new DocScript(this, reader, seed, Map.of());
  }

  /** The same, with the cluster's clock. */
  public DocScript bind(ShardReader reader, long seed, LongSupplier clock) {
    return new DocScript(
        this, reader, seed, Map.of(), Map.of(Program.NOW, (ScriptNode.OfLong) clock::getAsLong));
  }

  public Stream<FieldRead> reads() {
    return ScriptReads.of(source);
  }

  /** Whether the same documents always give the same results, so that they may be cached. */
  public boolean isDeterministic() {
    return !RANDOM_CALL.matcher(source).find();
  }

  /** Whether it is in the language {@code expression}. */
  boolean isExpression() {
    return lang.equals(EXPRESSION);
  }

  /** Compiles it with these variables. In an expression, each param is a variable too. */
  Program compile(Map<String, ScriptNode> globals) {
    if (!lang.equals(PAINLESS) && !isExpression()) {
      throw EngineException.illegalArgument("script_lang not supported [" + lang + "]");
    }
    if (source.length() > Parser.MAX_LENGTH) {
      throw EngineException.illegalArgument(
          "exceeded max allowed inline script size [%d] with size [%d]"
              .formatted(Parser.MAX_LENGTH, source.length()));
    }
    try {
      if (!isExpression()) {
        return Program.painless(source, globals);
      }
      Map<String, ScriptNode> names = new HashMap<>(globals);
      JavaValues.toMap(params)
          .forEach((name, value) -> names.putIfAbsent(name, Constant.of(value)));
      return Program.expression(source, names);
    } catch (ScriptError e) {
      throw ScriptErrors.compiling(this, e);
    }
  }
}
