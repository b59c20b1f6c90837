package dev.shardlab.network;

/**
 * Carries messages between nodes. A message may be delayed or lost, but those that arrive over one
 * link keep their order.
 */
public interface Transport {
  /** For nodes in one JVM under real time: the message is handed over by reference. */
  Transport DIRECT =
      new Transport() {
        @Override
        public <M> void send(int fromNode, Address<M> to, M message) {
          to.actor().tell(message);
        }
      };

  <M> void send(int fromNode, Address<M> to, M message);

  /** Whether each node has its own JVM, so that nodes can join, leave and differ in speed. */
  default boolean spansJvms() {
    return false;
  }

  /** Whether messages to a node are queued, so that resending them would not help. */
  default boolean isBackedUp(int toNode) {
    return false;
  }
}
