package dev.shardlab.metadata;

import java.util.List;

/** Opens or closes indices. A closed one keeps its shards in memory, and refuses to use them. */
public record OpenOrClose(IndexPattern pattern, boolean close) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    pattern.checkDestructive(state, context.engine());
    List<IndexMetadata> indices =
        close ? pattern.indicesWithoutStreams(state) : pattern.indices(state);
    indices.forEach(IndexMetadata::checkChangeable);
    return state.withIndices(indices.stream().map(index -> index.withClosed(close)).toList());
  }
}
