package dev.shardlab.ingest.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import dev.shardlab.ingest.TemplatedValue;
import dev.shardlab.ingest.processor.ProcessorTypes;
import dev.shardlab.json.Json;
import dev.shardlab.script.IngestScript;
import dev.shardlab.script.Script;
import dev.shardlab.script.StoredScripts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the definition of a pipeline. The processors that run others do so through {@code
 * runner}.
 */
record PipelineParser(PipelineRunner runner, Engine engine, StoredScripts scripts) {
  IngestPipeline parse(String id, JsonNode definition) {
    if (!definition.isObject()) {
      throw EngineException.badRequest(
          "parse_exception", "pipeline [" + id + "] must be an object");
    }
    ProcessorOptions options = new ProcessorOptions(null, definition, engine);
    options.optionalString("description");
    JsonNode version = options.node("version");
    if (version != null && !version.asText().matches("-?\\d{1,10}")) {
      throw options.invalid(
          "version", "property cannot be converted to an int [" + version.asText() + "]");
    }
    if (engine.has(IngestTraits.ELASTIC_OPTIONS)) {
      options.node("_meta");
      options.flag("deprecated", false);
    }
    List<PipelineStep> steps = steps(options, "processors");
    boolean handles = options.node("on_failure") != null;
    List<PipelineStep> onFailure = handles ? steps(options, "on_failure") : List.of();
    options.refuseUnread("pipeline [" + id + "]");
    if (handles && onFailure.isEmpty()) {
      throw options.error("pipeline [" + id + "] cannot have an empty on_failure option defined");
    }
    return new IngestPipeline(id, steps, onFailure);
  }

  private List<PipelineStep> steps(ProcessorOptions options, String name) {
    List<PipelineStep> steps = new ArrayList<>();
    for (JsonNode entry : options.list(name)) {
      if (!entry.isObject()) {
        throw options.invalid(
            name, "must hold objects, each with the type of a processor as its key");
      }
      entry.forEachEntry((type, json) -> steps.add(step(type, json)));
    }
    return steps;
  }

  private PipelineStep step(String type, JsonNode given) {
    JsonNode json =
        type.equals("script") && given.isTextual() ? Json.object().set("source", given) : given;
    ProcessorOptions options = new ProcessorOptions(type, json, engine);
    if (!json.isObject()) {
      throw options.error("processor [" + type + "] must be an object");
    }
    try {
      boolean handles = options.node("on_failure") != null;
      List<PipelineStep> onFailure = handles ? steps(options, "on_failure") : List.of();
      if (handles && onFailure.isEmpty()) {
        throw options.invalid("on_failure", "processors list cannot be empty");
      }
      JsonNode test = options.node("if");
      Script condition = test == null ? null : Script.parse(test, scripts);
      PipelineStep step =
          new PipelineStep(
              type,
              options.optionalString("tag"),
              options.optionalString("description"),
              condition == null ? null : new IngestScript(condition),
              condition == null ? "" : condition.source(),
              options.flag("ignore_failure", false),
              onFailure,
              processor(type, options));
      options.refuseUnread("processor [" + type + "]");
      return step;
    } catch (EngineException e) {
      throw options.located(e);
    }
  }

  private IngestProcessor processor(String type, ProcessorOptions options) {
    return switch (type) {
      case "script" -> script(options);
      case "foreach" -> forEach(options);
      case "pipeline" -> {
        TemplatedValue name = options.template("name");
        boolean mayMiss = options.flag(IngestTraits.ELASTIC_OPTIONS, "ignore_missing_pipeline");
        yield document -> runner.call(name.text(document), mayMiss, document);
      }
      default -> ProcessorTypes.parse(type, options);
    };
  }

  private IngestProcessor script(ProcessorOptions options) {
    ObjectNode json = Json.object();
    for (String name : List.of("source", "inline", "id", "lang", "params", "options")) {
      json.set(name, options.node(name));
    }
    IngestScript script = new IngestScript(Script.parse(json.removeNulls(), scripts));
    return document -> script.run(document.fields(), document.nowMillis());
  }

  private IngestProcessor forEach(ProcessorOptions options) {
    String field = options.string("field");
    boolean mayMiss = options.ignoresMissing();
    JsonNode inner = options.object("processor");
    if (inner.size() != 1) {
      throw options.invalid("processor", "Must specify exactly one processor type");
    }
    String type = inner.fieldNames().next();
    PipelineStep step = step(type, inner.path(type));
    boolean takesObjects = engine.has(IngestTraits.ELASTIC_OPTIONS);
    return document -> {
      if (takesObjects && document.get(field, Object.class, mayMiss) instanceof Map<?, ?> object) {
        Map<String, @Nullable Object> results = new HashMap<>();
        new HashMap<>(object)
            .forEach(
                (key, value) -> {
                  document.ingest().put("_key", key);
                  Object result = visit(step, value, document);
                  results.put(Objects.toString(document.ingest().remove("_key"), ""), result);
                });
        results.remove("");
        document.set(field, results);
        return;
      }
      List<?> values = document.get(field, List.class, mayMiss);
      if (values != null) {
        document.set(
            field,
            new ArrayList<>(values).stream().map(value -> visit(step, value, document)).toList());
      } else if (!mayMiss) {
        throw EngineException.illegalArgument(
            "field [" + field + "] is null, cannot loop over its elements.");
      }
    };
  }

  /** Runs a step with {@code _ingest._value} set, and returns what that has become. */
  private @Nullable Object visit(
      PipelineStep step, @Nullable Object value, IngestDocument document) {
    Object outer = document.ingest().put("_value", value);
    try {
      runner.runUntraced(step, document);
      return document.ingest().get("_value");
    } finally {
      document.ingest().put("_value", outer);
    }
  }
}
