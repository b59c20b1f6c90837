package dev.shardlab.remote;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.Roster;
import java.util.Map;
import java.util.function.Consumer;

/** The callbacks through which cluster membership drives this JVM's node. No method may block. */
public interface LocalNode {
  /** Starts the node under this number, and hands back what others need to reach its actors. */
  void start(int node, Consumer<byte[]> started);

  /**
   * @param actors for each node in the roster, what its {@link #start} handed back
   */
  void topologyChanged(Roster roster, Map<Integer, byte[]> actors);

  /** This JVM has been removed from the cluster, and cannot rejoin. */
  void end(EngineException why);
}
