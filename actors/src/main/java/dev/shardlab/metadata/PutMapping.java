package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * Merges fields into the mappings of some indices, for a user or for a document that needs them.
 */
public record PutMapping(IndexPattern pattern, JsonNode mappings) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    List<IndexMetadata> indices = pattern.indices(state);
    indices.forEach(IndexMetadata::checkChangeable);
    return state.withIndices(
        indices.stream().map(index -> index.with(index.mapping().merge(mappings))).toList());
  }
}
