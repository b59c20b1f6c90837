package dev.shardlab.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.IngestBudget;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.pipeline.IngestPipelines;
import dev.shardlab.ingest.pipeline.PipelineRunner;
import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.metadata.DateMathNames;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.Update;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteOutcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Takes the writes of one bulk through their ingest pipelines, on the coordinator. */
final class Ingest {
  private static final WriteOutcome.Copies NO_COPIES = new WriteOutcome.Copies(0, 0, 0);

  /** The pipelines that an index's settings name. */
  private record Defaults(String first, String last) {
    static final Defaults NONE =
        new Defaults(IngestPipelines.NO_PIPELINE, IngestPipelines.NO_PIPELINE);
  }

  private final Session session;
  private final Map<String, Defaults> defaults = new HashMap<>();
  private final SearchBudget budget;
  private @Nullable PipelineRunner runner;

  Ingest(Session session) {
    this.session = session;
    this.budget = session.budget();
  }

  boolean appliesTo(Write write) {
    Update update = write.update();
    if (write.action() == Write.Action.DELETE || (update != null && update.upsert() == null)) {
      return false;
    }
    Defaults ofIndex = defaultsOf(write.address().index());
    return !firstPipeline(write, ofIndex).equals(IngestPipelines.NO_PIPELINE)
        || !ofIndex.last.equals(IngestPipelines.NO_PIPELINE);
  }

  /** The write as its pipelines leave it, or null if they drop it. */
  @Nullable Write run(Write write) {
    String index = write.address().index();
    IngestDocument document = documentOf(write);
    run(firstPipeline(write, defaultsOf(index)), document);
    if (document.isDropped()) {
      return null;
    }
    String target = indexOf(document);
    String last = defaultsOf(target).last;
    run(last, document);
    if (document.isDropped()) {
      return null;
    }
    if (!indexOf(document).equals(target)) {
      throw new EngineException(
          500,
          "illegal_state_exception",
          "final pipeline [" + last + "] can't change the target index");
    }
    Update update = write.update();
    if (update != null) {
      return new Write(
          write.action(),
          write.address(),
          write.source(),
          update.withUpsert(document.source()),
          write.condition(),
          write.requireAlias(),
          null);
    }
    DocumentAddress address =
        new DocumentAddress(
            target,
            write.address().type(),
            document.metadata("_id"),
            document.metadata("_routing"));
    return new Write(
        write.action(),
        address,
        new BytesRef(Json.bytes(document.source())),
        null,
        conditionOf(document, write.condition()),
        write.requireAlias(),
        null);
  }

  static WriteOutcome dropped(Write write) {
    DocumentAddress asked = write.address();
    DocumentAddress address =
        new DocumentAddress(
            asked.index(),
            asked.type(),
            Objects.requireNonNullElse(asked.id(), "auto-generated"),
            asked.routing());
    return new WriteOutcome.Done(
        address, WriteOutcome.Result.NOOP, IngestDocument.ANY_VERSION, -1, 0, NO_COPIES, null);
  }

  private static String firstPipeline(Write write, Defaults ofIndex) {
    return Objects.requireNonNullElse(write.pipeline(), ofIndex.first);
  }

  private void run(String pipeline, IngestDocument document) {
    if (pipeline.equals(IngestPipelines.NO_PIPELINE)) {
      return;
    }
    if (runner == null) {
      runner =
          new PipelineRunner(
              session.state().pipelines(), session.engine(), session.state().scripts());
    }
    runner.run(pipeline, document);
  }

  private Defaults defaultsOf(String index) {
    Defaults known = defaults.get(index);
    if (known == null) {
      try {
        Settings settings = session.state().settingsForWrites(index);
        known =
            new Defaults(
                settings.string(Setting.DEFAULT_PIPELINE), settings.string(Setting.FINAL_PIPELINE));
      } catch (EngineException e) {
        known = Defaults.NONE; // An alias without a write index, which routing reports.
      }
      defaults.put(index, known);
    }
    return known;
  }

  private IngestDocument documentOf(Write write) {
    BytesRef bytes = write.source();
    Update update = write.update();
    JsonNode source = update == null ? parse(bytes) : Objects.requireNonNull(update.upsert());

    Map<String, Object> fields = JavaValues.toMap(source);
    DocumentAddress address = write.address();
    fields.put("_index", address.index());
    fields.put("_id", address.id());
    if (address.routing() != null) {
      fields.put("_routing", address.routing());
    }
    fields.put("_version", IngestDocument.ANY_VERSION);
    fields.put("_version_type", "internal");
    if (write.condition() instanceof WriteCondition.External external) {
      fields.put("_version", external.version());
      fields.put("_version_type", external.orEqual() ? "external_gte" : "external");
    }
    return new IngestDocument(fields, session.nowMillis(), new IngestBudget(budget, bytes.length));
  }

  private static JsonNode parse(BytesRef source) {
    try {
      if (Json.parse(source.bytes, source.offset, source.length) instanceof ObjectNode object) {
        return object;
      }
    } catch (EngineException e) {
      throw unreadable().causedBy(e);
    }
    throw unreadable();
  }

  private static EngineException unreadable() {
    return EngineException.badRequest("parse_exception", "Failed to parse content to map");
  }

  private static String indexOf(IngestDocument document) {
    String index = document.metadata("_index");
    if (index == null) {
      throw EngineException.validation("index is missing");
    }
    return DateMathNames.resolve(index, () -> document.timestamp().toInstant());
  }

  private static WriteCondition conditionOf(IngestDocument document, WriteCondition asked) {
    if (document.fields().get("_if_seq_no") instanceof Number seqNo
        && document.fields().get("_if_primary_term") instanceof Number term) {
      return new WriteCondition.Unchanged(seqNo.longValue(), term.longValue());
    }
    String type = Objects.requireNonNullElse(document.metadata("_version_type"), "internal");
    if (type.equals("internal")) {
      return asked instanceof WriteCondition.External ? WriteCondition.NONE : asked;
    }
    if (!List.of("external", "external_gt", "external_gte").contains(type)) {
      throw EngineException.illegalArgument("No version type match [" + type + "]");
    }
    String version = String.valueOf(document.metadata("_version"));
    if (!version.matches("\\d{1,18}")) {
      throw EngineException.validation(
          "illegal version value [" + version + "] for version type [" + type + "]");
    }
    return new WriteCondition.External(Long.parseLong(version), type.equals("external_gte"));
  }
}
