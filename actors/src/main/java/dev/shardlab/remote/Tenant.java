package dev.shardlab.remote;

import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Address;
import dev.shardlab.network.ReplyTo;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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

  /** Who would wait in vain if this message were not delivered. */
  @Nullable ReplyTo waiterFor(Address<?> to, Object message);

  /** Throws unless there is memory for so many more bytes of a message. */
  void admit(long bytes);
}
