package dev.shardlab.ingest.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.ingest.IngestBudget;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.ProcessorOptions;
import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code _simulate}: runs the documents of a request through a pipeline, and stores nothing.
 *
 * @param describe gives an error as the REST API shows it
 */
public record PipelineSimulation(
    PipelineRunner runner,
    Engine engine,
    long nowMillis,
    SearchBudget budget,
    Function<EngineException, JsonNode> describe) {
  private static final String INLINE_ID = "_simulate_pipeline";

  /** Without an id, the body defines the pipeline. */
  public ObjectNode run(@Nullable String id, JsonNode body, boolean verbose) {
    ProcessorOptions options = new ProcessorOptions(null, body, engine);
    IngestPipeline pipeline =
        id == null ? runner.compile(INLINE_ID, options.object("pipeline")) : runner.find(id);
    if (pipeline == null) {
      throw EngineException.illegalArgument("pipeline [" + id + "] does not exist");
    }
    List<IngestDocument> documents = options.list("docs").stream().map(this::document).toList();
    if (documents.isEmpty()) {
      throw EngineException.illegalArgument("must specify at least one document in [docs]");
    }
    ObjectNode json = Json.object();
    ArrayNode results = json.putArray("docs");
    documents.forEach(
        document -> results.add(verbose ? steps(pipeline, document) : result(pipeline, document)));
    return json;
  }

  private IngestDocument document(JsonNode json) {
    if (!json.isObject()) {
      throw EngineException.illegalArgument(
          "malformed [docs] section, should include an inner object");
    }
    JsonNode source = new ProcessorOptions(null, json, engine).object("_source");
    Map<String, Object> fields = JavaValues.toMap(source);
    fields.put("_index", "_index");
    fields.put("_id", "_id");
    if (engine.has(RestTraits.MAPPING_TYPES)) {
      fields.put("_type", "_doc");
    }
    if (engine.has(IngestTraits.ALWAYS_HAS_VERSION)) {
      fields.put("_version", IngestDocument.ANY_VERSION);
    }
    for (String name : IngestDocument.METADATA) {
      JsonNode value = json.path(name);
      if (json.hasNonNull(name)) {
        boolean counts = name.equals("_version") || name.startsWith("_if_");
        fields.put(name, counts ? (Object) value.asLong() : value.asText());
      }
    }
    return new IngestDocument(
        fields, nowMillis, new IngestBudget(budget, Json.bytes(source).length));
  }

  private JsonNode result(IngestPipeline pipeline, IngestDocument document) {
    try {
      runner.run(pipeline, document, PipelineRunner.SILENT);
      return document.isDropped()
          ? NullNode.getInstance()
          : Json.object().set("doc", toJson(document));
    } catch (EngineException e) {
      return Json.object().set("error", describe.apply(e));
    }
  }

  private JsonNode steps(IngestPipeline pipeline, IngestDocument document) {
    ObjectNode json = Json.object();
    ArrayNode steps = json.putArray("processor_results");
    try {
      runner.run(
          pipeline,
          document,
          (step, status, now, error) -> steps.add(toJson(step, status, now, error)));
    } catch (EngineException e) {
      // Unless a limit was passed, the last step shows it.
      if (!steps.path(steps.size() - 1).has("error")) {
        return Json.object().set("error", describe.apply(e));
      }
    }
    return json;
  }

  private JsonNode toJson(
      PipelineStep step,
      PipelineRunner.Status status,
      IngestDocument document,
      @Nullable EngineException error) {
    ObjectNode json =
        Json.object()
            .put("processor_type", step.type())
            .put("status", status.name().toLowerCase(Locale.ROOT));
    json.put("description", step.description()).put("tag", step.tag()).removeNulls();
    if (step.condition() != null) {
      json.putObject("if")
          .put("condition", step.conditionSource())
          .put("result", status != PipelineRunner.Status.SKIPPED);
    }
    boolean ignored = status == PipelineRunner.Status.ERROR_IGNORED;
    if (error != null) {
      (ignored ? json.putObject("ignored_error") : json).set("error", describe.apply(error));
    }
    if (ignored || (status == PipelineRunner.Status.SUCCESS && !step.type().equals("pipeline"))) {
      // Each step's copy of the document counts against its budget.
      document.budget().copy(document.fields());
      json.set("doc", toJson(document));
    }
    return json;
  }

  private static JsonNode toJson(IngestDocument document) {
    ObjectNode json = Json.object();
    IngestDocument.METADATA.forEach(name -> json.put(name, document.metadata(name)));
    json.removeNulls().set("_source", document.source());
    return json.set("_ingest", JavaValues.toJson(document.ingest()));
  }
}
