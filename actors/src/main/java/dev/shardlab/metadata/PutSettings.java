package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.settings.Settings;

/** Changes the dynamic settings of some indices. */
public record PutSettings(IndexPattern pattern, JsonNode settings, boolean preserveExisting)
    implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    return state.withIndices(pattern.indices(state).stream().map(this::update).toList());
  }

  private IndexMetadata update(IndexMetadata index) {
    Settings updated = index.settings().update(settings, index.mapping().engine());
    return index.with(
        index
            .mapping()
            .withSettings(preserveExisting ? updated.overlay(index.settings()) : updated));
  }
}
