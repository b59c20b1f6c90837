package dev.shardlab.metadata;

import java.util.List;

/** Gives a new cluster another's indices, all empty, and the rest of its metadata. */
public record RestoreMetadata(ClusterState original) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    ClusterState copy =
        state
            .with(original.templates())
            .with(original.scripts())
            .with(original.settings())
            .with(original.pipelines());
    for (IndexMetadata index : original.indices().values()) {
      copy = copy.withIndices(List.of(Allocator.allocateNew(index, index.shardCount(), copy)));
    }
    return copy.with(original.dataStreams());
  }
}
