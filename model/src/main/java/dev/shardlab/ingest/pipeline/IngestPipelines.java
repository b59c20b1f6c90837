package dev.shardlab.ingest.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Wildcards;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The definitions of a cluster's pipelines as they were given, in order of id. */
public record IngestPipelines(Map<String, JsonNode> byId) {
  public static final IngestPipelines NONE = new IngestPipelines(Map.of());

  /** In place of an id: no pipeline, not even the index's default. */
  public static final String NO_PIPELINE = "_none";

  private static final int MAX_PIPELINES = 10_000;

  public IngestPipelines with(String id, JsonNode definition) {
    Map<String, JsonNode> more = new TreeMap<>(byId);
    more.put(id, definition);
    if (more.size() > MAX_PIPELINES) {
      throw EngineException.illegalArgument(
          "a cluster may have at most [" + MAX_PIPELINES + "] pipelines");
    }
    return new IngestPipelines(Collections.unmodifiableMap(more));
  }

  public IngestPipelines without(String pattern) {
    Map<String, JsonNode> fewer = new TreeMap<>(byId);
    if (!fewer.keySet().removeIf(id -> Wildcards.matches(pattern, id))
        && !pattern.equals("*")
        && !byId.isEmpty()) {
      throw new EngineException(
          404, "resource_not_found_exception", "pipeline [" + pattern + "] is missing");
    }
    return new IngestPipelines(Collections.unmodifiableMap(fewer));
  }
}
