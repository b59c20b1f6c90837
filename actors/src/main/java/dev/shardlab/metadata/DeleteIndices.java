package dev.shardlab.metadata;

import java.util.List;

/** Deletes indices, and their aliases with them. */
public record DeleteIndices(IndexPattern pattern) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    pattern.checkDestructive(state, context.engine());
    List<IndexMetadata> deleted = pattern.indicesWithoutAliases(state);
    deleted.forEach(IndexMetadata::checkChangeable);
    return state.editIndices(indices -> deleted.forEach(index -> indices.remove(index.name())));
  }
}
