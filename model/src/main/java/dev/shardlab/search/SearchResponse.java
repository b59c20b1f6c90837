package dev.shardlab.search;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.ResultWriter;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.Hits;
import dev.shardlab.hits.suggest.SuggestResult;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a search.
 *
 * @param aggregations null if none was asked for, or no shard answered
 */
public record SearchResponse(
    long tookMillis,
    Progress progress,
    Shards shards,
    Hits hits,
    @Nullable Results aggregations,
    List<SuggestResult> suggestions) {
  /**
   * How far the search got.
   *
   * @param terminatedEarly null without {@code terminate_after}
   */
  public record Progress(boolean timedOut, @Nullable Boolean terminatedEarly, int reducePhases) {}

  public record Failure(String index, int shard, String node, EngineException reason) {}

  public record Shards(int total, int successful, int skipped, List<Failure> failures) {
    public ObjectNode toJson() {
      ObjectNode json = Json.object().put("total", total).put("successful", successful);
      json.put("skipped", skipped).put("failed", total - successful);
      Set<List<String>> shown = new HashSet<>();
      for (Failure failure : failures) {
        EngineException error = failure.reason();
        if (shown.add(List.of(failure.index(), error.type(), error.reason()))) {
          ObjectNode entry = json.withArrayProperty("failures").addObject();
          entry
              .put("shard", failure.shard())
              .put("index", failure.index())
              .put("node", failure.node());
          ObjectNode reason =
              entry.putObject("reason").put("type", error.type()).put("reason", error.reason());
          error
              .details()
              .forEach((name, value) -> reason.set(name, Json.mapper().valueToTree(value)));
        }
      }
      return json;
    }
  }

  /** The URL parameters that change only how a response is written. */
  public record Style(Engine engine, boolean typedKeys, boolean totalAsInt) {}

  public void write(JsonGenerator json, Style style, @Nullable String scrollId) throws IOException {
    json.writeStartObject();
    writeFields(json, style, scrollId);
    json.writeEndObject();
  }

  /** For a caller that adds fields of its own, as {@code _msearch} does. */
  public void writeFields(JsonGenerator json, Style style, @Nullable String scrollId)
      throws IOException {
    if (scrollId != null) {
      json.writeStringField("_scroll_id", scrollId);
    }
    json.writeNumberField("took", tookMillis);
    json.writeBooleanField("timed_out", progress.timedOut());
    if (progress.terminatedEarly() != null) {
      json.writeBooleanField("terminated_early", progress.terminatedEarly());
    }
    if (progress.reducePhases() > 1) {
      json.writeNumberField("num_reduce_phases", progress.reducePhases());
    }
    json.writeFieldName("_shards");
    Json.write(shards.toJson(), json);
    json.writeFieldName("hits");
    Json.write(hits.toJson(style.totalAsInt()), json);
    if (aggregations != null) {
      json.writeFieldName("aggregations");
      ResultWriter.write(aggregations, json, style.typedKeys());
    }
    if (!suggestions.isEmpty()) {
      json.writeFieldName("suggest");
      Json.write(SuggestResult.toJson(suggestions, style.typedKeys()), json);
    }
  }
}
