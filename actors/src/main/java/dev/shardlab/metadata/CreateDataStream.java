package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import java.util.List;

/** Creates a data stream and its first backing index from the template that matches its name. */
public record CreateDataStream(String name) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    if (state.dataStreams().get(name) != null) {
      throw EngineException.badRequest(
          "resource_already_exists_exception", "data_stream [" + name + "] already exists");
    }
    IndexNames.checkIndex(name);
    if (name.startsWith(DataStreams.PREFIX)) {
      throw EngineException.illegalArgument(
          "data_stream [" + name + "] must not start with '.ds-'");
    }
    Template template = state.templates().composableFor(name);
    if (template == null) {
      throw EngineException.illegalArgument(
          "no matching index template found for data stream [" + name + "]");
    }
    String timestampField = template.timestampField();
    if (timestampField == null) {
      throw EngineException.illegalArgument(
          "matching index template ["
              + template.name()
              + "] for data stream ["
              + name
              + "] has no data stream template");
    }
    return new DataStream(name, timestampField, 0, List.of()).withNextIndex(state, context);
  }
}
