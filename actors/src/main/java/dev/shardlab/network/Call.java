package dev.shardlab.network;

import org.jspecify.annotations.Nullable;

/**
 * A message that expects a reply. An actor that cannot deliver or handle it must reply with a
 * failure.
 */
public interface Call {
  /** Null if this message needs no reply. */
  @Nullable ReplyTo replyTo();
}
