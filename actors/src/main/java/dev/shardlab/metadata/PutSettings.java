package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.settings.Settings;
import java.util.List;

/** Changes the dynamic settings of some indices. */
public record PutSettings(IndexPattern pattern, JsonNode settings, boolean preserveExisting)
    implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    List<IndexMetadata> updated = pattern.indices(state).stream().map(this::update).toList();
    updated.forEach(index -> state.checkRoom(0, index.settings(), context.nodeCount()));
    return state.withIndices(updated);
  }

  private IndexMetadata update(IndexMetadata index) {
    Settings updated = index.settings().update(settings, index.mapping().engine());
    return index.with(
        index
            .mapping()
            .withSettings(preserveExisting ? updated.overlay(index.settings()) : updated));
  }
}
