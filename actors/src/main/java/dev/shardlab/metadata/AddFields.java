package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Mapping;
import java.util.List;

/**
 * Adds the fields that a document brings. If the index has changed since the shard looked, nothing
 * is done: the shard parses the document again, and may then need less or something else.
 */
public record AddFields(String indexUuid, long indexVersion, JsonNode mappingUpdate)
    implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    for (IndexMetadata index : state.indices().values()) {
      if (index.uuid().equals(indexUuid) && index.version() == indexVersion) {
        Mapping merged = index.mapping().merge(mappingUpdate);
        if (merged == index.mapping()) {
          // Trying again would ask for the same, without end.
          throw EngineException.badRequest(
              "mapper_parsing_exception", "cannot map the fields " + mappingUpdate);
        }
        return state.withIndices(List.of(index.with(merged)));
      }
    }
    return state;
  }
}
