package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import java.util.List;

/** Deletes indices, and their aliases with them. */
public record DeleteIndices(IndexPattern pattern) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    boolean wildcard =
        pattern.expressions().isEmpty()
            || pattern.expressions().stream()
                .anyMatch(name -> name.contains("*") || name.equals("_all"));
    if (wildcard && state.settings().deleteRequiresName(context.engine())) {
      throw EngineException.illegalArgument("Wildcard expressions or all indices are not allowed");
    }
    List<IndexMetadata> deleted = pattern.indicesWithoutAliases(state);
    deleted.forEach(IndexMetadata::checkChangeable);
    return state.editIndices(indices -> deleted.forEach(index -> indices.remove(index.name())));
  }
}
