package dev.shardlab.metadata;

import dev.shardlab.engine.RestTraits;
import java.util.List;

/** Deletes data streams with their backing indices. */
public record DeleteDataStreams(List<String> patterns) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    List<DataStream> deleted =
        state
            .dataStreams()
            .matching(patterns, !context.engine().has(RestTraits.DELETES_MISSING_DATA_STREAM));
    return state
        .with(state.dataStreams().without(deleted))
        .editIndices(
            indices -> deleted.forEach(stream -> stream.indices().forEach(indices::remove)));
  }
}
