package dev.shardlab.remote;

import dev.shardlab.network.Address;
import dev.shardlab.network.ReplyTo;
import org.jspecify.annotations.Nullable;

/**
 * Goes before each message, and says what the transport must know of it.
 *
 * @param waiter who would wait in vain if the message were not delivered
 */
public record Label(Address<?> to, @Nullable ReplyTo waiter, Stay stay) {
  /** How long the receiver holds a message, which decides how full its heap may be. */
  public enum Stay {
    BRIEF,
    /** A shard's image: a survivor must not rebuild copies until it has no room to search. */
    LASTING,
    /** The cluster's state, without which no index could be deleted to make room. */
    VITAL
  }
}
