package dev.shardlab.metadata;

import java.util.Map;

/**
 * Deletes every index and data stream whatever blocks it has, to make way for {@link
 * RestoreMetadata}.
 */
public record ClearMetadata() implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    return state.with(DataStreams.NONE).editIndices(Map::clear);
  }
}
