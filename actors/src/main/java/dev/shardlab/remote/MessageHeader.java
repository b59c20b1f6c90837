package dev.shardlab.remote;

import dev.shardlab.network.Address;
import dev.shardlab.network.ReplyTo;
import org.jspecify.annotations.Nullable;

/**
 * Goes before each message, and says what the transport must know of it.
 *
 * @param waiter gets a failure if the message cannot be delivered
 */
public record MessageHeader(Address<?> to, @Nullable ReplyTo waiter, Retention retention) {
  /** How the receiver keeps a message, which decides how much free heap the breaker asks for. */
  public enum Retention {
    TRANSIENT,
    /** Counts as a write, so that rebuilding copies leaves room for searches. */
    SHARD_IMAGE,
    /** Always admitted, or no index could be deleted to make room. */
    CLUSTER_STATE
  }
}
