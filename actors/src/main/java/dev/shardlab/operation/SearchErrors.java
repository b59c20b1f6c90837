package dev.shardlab.operation;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.network.Failure;
import dev.shardlab.search.SearchResponse;
import java.util.List;

/** The wrapper that the engines put around whatever stops a search after it has started. */
public final class SearchErrors {
  public static final String TYPE = "search_phase_execution_exception";

  private SearchErrors() {}

  /** The error inside the wrapper, which is what a person wants to read. */
  public static EngineException unwrap(EngineException error) {
    return error.type().equals(TYPE) && error.getCause() instanceof EngineException cause
        ? unwrap(cause)
        : error;
  }

  static EngineException ofShards(
      String phase, boolean allFailed, List<SearchResponse.Failure> failed) {
    return ofPhase(
        phase,
        allFailed ? "all shards failed" : "Partial shards failure",
        failed,
        failed.get(0).reason());
  }

  static EngineException ofPhase(
      String phase, String reason, List<SearchResponse.Failure> shards, EngineException cause) {
    ArrayNode failed = Json.array();
    for (SearchResponse.Failure shard : shards) {
      failed
          .addObject()
          .put("shard", shard.shard())
          .put("index", shard.index())
          .put("node", shard.node())
          .set("reason", Failure.of(shard.reason()).toJson());
    }
    return new EngineException(cause.status(), TYPE, reason)
        .with("phase", phase)
        .with("grouped", true)
        .with("failed_shards", failed)
        .causedBy(cause);
  }
}
