package dev.shardlab.ingest.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.script.StoredScripts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the documents of one request through pipelines, each compiled at its first use. Confined to
 * one thread.
 */
public final class PipelineRunner {
  private static final int MAX_NESTED_PIPELINES = 100;
  private static final List<String> FAILURE_FIELDS =
      List.of(
          "on_failure_message",
          "on_failure_processor_type",
          "on_failure_processor_tag",
          "on_failure_pipeline");

  /** What became of a step. */
  enum Status {
    SUCCESS,
    SKIPPED,
    DROPPED,
    ERROR,
    ERROR_IGNORED
  }

  /** Hears of each step, for a verbose simulation. */
  interface Listener {
    void onStep(
        PipelineStep step, Status status, IngestDocument document, @Nullable EngineException error);
  }

  static final Listener SILENT = (step, status, document, error) -> {};

  /** Where the error that is being thrown came from. */
  private record Origin(
      EngineException error, String type, @Nullable String tag, @Nullable String pipeline) {}

  private final IngestPipelines definitions;
  private final Engine engine;
  private final StoredScripts scripts;
  private final Map<String, IngestPipeline> compiled = new HashMap<>();
  private final Deque<String> running = new ArrayDeque<>();
  private Listener listener = SILENT;
  private @Nullable Origin origin;

  public PipelineRunner(IngestPipelines definitions, Engine engine, StoredScripts scripts) {
    this.definitions = definitions;
    this.engine = engine;
    this.scripts = scripts;
  }

  /** Throws if the definition is not that of a pipeline. */
  public void check(String id, JsonNode definition) {
    compile(id, definition);
  }

  public void run(String id, IngestDocument document) {
    IngestPipeline pipeline = find(id);
    if (pipeline == null) {
      throw EngineException.illegalArgument("pipeline with id [" + id + "] does not exist");
    }
    run(pipeline, document, SILENT);
  }

  IngestPipeline compile(String id, JsonNode definition) {
    return new PipelineParser(this, engine, scripts).parse(id, definition);
  }

  @Nullable IngestPipeline find(String id) {
    JsonNode definition = definitions.byId().get(id);
    return definition == null
        ? null
        : compiled.computeIfAbsent(id, same -> compile(id, definition));
  }

  void run(IngestPipeline pipeline, IngestDocument document, Listener steps) {
    listener = steps;
    enter(pipeline, document);
  }

  /** For the processor {@code pipeline}. */
  void call(String id, boolean mayMiss, IngestDocument document) {
    IngestPipeline pipeline = find(id);
    if (pipeline != null) {
      enter(pipeline, document);
    } else if (!mayMiss) {
      throw illegalState("Pipeline processor configured for non-existent pipeline [" + id + "]");
    }
  }

  /** For {@code foreach}, whose inner steps a simulation does not show. */
  void runUntraced(PipelineStep step, IngestDocument document) {
    Listener outer = listener;
    listener = SILENT;
    try {
      runSteps(List.of(step), document);
    } catch (EngineException e) {
      origin = null;
      throw e;
    } finally {
      listener = outer;
    }
  }

  private void enter(IngestPipeline pipeline, IngestDocument document) {
    if (running.contains(pipeline.id())) {
      throw illegalState("Cycle detected for pipeline: " + pipeline.id());
    }
    if (running.size() == MAX_NESTED_PIPELINES) {
      throw EngineException.illegalArgument(
          "Too many nested pipelines. Cannot have more than "
              + MAX_NESTED_PIPELINES
              + " nested pipelines");
    }
    running.push(pipeline.id());
    Object outer = document.ingest().put("pipeline", pipeline.id());
    try {
      runSteps(pipeline.steps(), document);
    } catch (EngineException e) {
      recover(e, pipeline.onFailure(), document);
    } finally {
      running.pop();
      document.ingest().compute("pipeline", (key, own) -> outer);
    }
  }

  private void runSteps(List<PipelineStep> steps, IngestDocument document) {
    for (PipelineStep step : steps) {
      if (document.isDropped()) {
        return;
      }
      document.budget().startProcessor();
      if (applies(step, document)) {
        runStep(step, document);
      }
    }
  }

  private boolean applies(PipelineStep step, IngestDocument document) {
    try {
      boolean applies =
          step.condition() == null
              || step.condition().test(document.fields(), document.nowMillis());
      if (!applies) {
        listener.onStep(step, Status.SKIPPED, document, null);
      }
      return applies;
    } catch (EngineException e) {
      listener.onStep(step, Status.ERROR, document, e);
      noteOrigin(e, "conditional", step);
      throw e;
    }
  }

  private void runStep(PipelineStep step, IngestDocument document) {
    // The steps of a called pipeline are listed after the call.
    boolean calls = step.type().equals("pipeline");
    if (calls) {
      listener.onStep(step, Status.SUCCESS, document, null);
    }
    try {
      process(step, document);
    } catch (EngineException e) {
      if (isNew(e)) {
        listener.onStep(
            step, step.ignoresFailure() ? Status.ERROR_IGNORED : Status.ERROR, document, e);
      }
      noteOrigin(
          e,
          step.condition() != null && step.onFailure().isEmpty() ? "conditional" : step.type(),
          step);
      if (!step.ignoresFailure()) {
        recover(e, step.onFailure(), document);
      }
      return;
    }
    if (!calls) {
      listener.onStep(step, document.isDropped() ? Status.DROPPED : Status.SUCCESS, document, null);
    }
  }

  /** A script can leave a collection that cannot be changed, or a value nested without limit. */
  private static void process(PipelineStep step, IngestDocument document) {
    try {
      step.processor().process(document);
    } catch (UnsupportedOperationException e) {
      throw EngineException.badRequest(
          "unsupported_operation_exception",
          "processor ["
              + step.type()
              + "] cannot change a list or map that a script made unmodifiable");
    } catch (StackOverflowError e) {
      throw EngineException.illegalArgument("the pipelines or the document are nested too deeply");
    }
  }

  @SuppressWarnings("ReferenceEquality") // The same error passes every step around its own.
  private boolean isNew(EngineException error) {
    return origin == null || origin.error != error;
  }

  private void noteOrigin(EngineException error, String type, PipelineStep step) {
    if (isNew(error)) {
      boolean named = running.size() > 1 || engine.has(IngestTraits.ALWAYS_NAMES_FAILED_PIPELINE);
      origin = new Origin(error, type, step.tag(), named ? running.peek() : null);
    }
  }

  /** Runs the handlers of a failure, or throws it on if there are none. */
  private void recover(
      EngineException error, List<PipelineStep> handlers, IngestDocument document) {
    if (handlers.isEmpty() || origin == null || isNew(error)) {
      throw error;
    }
    Map<String, Object> ingest = document.ingest();
    ingest.put("on_failure_message", error.reason());
    ingest.put("on_failure_processor_type", origin.type);
    ingest.put("on_failure_processor_tag", origin.tag);
    if (origin.pipeline != null) {
      ingest.put("on_failure_pipeline", origin.pipeline);
    }
    runSteps(handlers, document);
    FAILURE_FIELDS.forEach(ingest::remove);
  }

  /** The engines answer these with a 500. */
  private static EngineException illegalState(String reason) {
    return new EngineException(500, "illegal_state_exception", reason);
  }
}
