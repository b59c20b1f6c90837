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
}
