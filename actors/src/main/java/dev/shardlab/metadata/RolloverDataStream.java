package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;

/** Gives a data stream a new write index, unless it has changed since {@code stream} was read. */
public record RolloverDataStream(DataStream stream) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    if (!stream.equals(state.dataStreams().get(stream.name()))) {
      throw EngineException.illegalArgument(
          "Concurrent modification of data stream [" + stream.name() + "] during rollover");
    }
    return stream.withNextIndex(state, context);
  }
}
