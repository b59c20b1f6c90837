package dev.shardlab.metadata;

import dev.shardlab.script.Script;
import org.jspecify.annotations.Nullable;

/** Stores a script, or with none, deletes the one of that id. */
public record PutScript(String id, @Nullable Script script) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    return state.with(
        script == null ? state.scripts().without(id) : state.scripts().with(id, script));
  }
}
