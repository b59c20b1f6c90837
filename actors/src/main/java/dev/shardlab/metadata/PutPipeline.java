package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.ingest.pipeline.IngestPipelines;
import dev.shardlab.settings.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores an ingest pipeline, or with no definition, deletes those whose ids match. */
public record PutPipeline(String id, @Nullable JsonNode definition) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    if (definition != null) {
      return state.with(state.pipelines().with(id, definition));
    }
    IngestPipelines left = state.pipelines().without(id);
    if (context.engine().has(IngestTraits.KEEPS_PIPELINE_IN_USE)) {
      for (IndexMetadata index : state.indices().values()) {
        for (Setting setting : List.of(Setting.DEFAULT_PIPELINE, Setting.FINAL_PIPELINE)) {
          String used = index.settings().string(setting);
          if (state.pipelines().byId().containsKey(used) && !left.byId().containsKey(used)) {
            throw EngineException.illegalArgument(
                "pipeline [%s] cannot be deleted because it is the %s pipeline for index [%s]"
                    .formatted(
                        used,
                        setting == Setting.DEFAULT_PIPELINE ? "default" : "final",
                        index.name()));
          }
        }
      }
    }
    return state.with(left);
  }
}
