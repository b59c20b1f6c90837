package dev.shardlab.remote;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.Roster;
import java.util.Map;
import java.util.function.Consumer;

/** The node in this JVM, as its membership sees it. No method may block. */
public interface Tenant {
  /** Starts the node under this number, and hands back what others need to reach its actors. */
  void start(int node, Consumer<byte[]> started);

  /**
   * @param actors for each node in the roster, what its {@link #start} handed back
   */
  void regroup(Roster roster, Map<Integer, byte[]> actors);

  /** This JVM is out of the cluster, for good. */
  void end(EngineException why);
}
