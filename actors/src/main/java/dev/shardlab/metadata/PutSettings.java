package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.settings.Settings;
import java.util.List;

/** Changes the settings of some indices. */
public record PutSettings(IndexPattern pattern, JsonNode settings, boolean preserveExisting)
    implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    List<IndexMetadata> updated = pattern.indices(state).stream().map(this::update).toList();
    updated.forEach(index -> state.checkRoom(0, index.settings(), context.nodeCount()));
    return state.withIndices(updated);
  }

  private IndexMetadata update(IndexMetadata index) {
    Mapping mapping = index.mapping();
    Settings updated =
        index.closed()
            ? index.settings().updateClosed(settings, mapping.toJson(), mapping.engine())
            : index.settings().update(settings, mapping.engine());
    return index.with(
        mapping.withSettings(preserveExisting ? updated.overlay(index.settings()) : updated));
  }
}
