package dev.shardlab.network;

import org.jspecify.annotations.Nullable;

/** A message whose sender waits. Whoever cannot deliver or handle it must fail the call. */
public interface Call {
  /** Null if this time nobody waits. */
  @Nullable ReplyTo replyTo();
}
