package dev.shardlab.network;

/** Where the answer to a call goes. */
public record ReplyTo(Address<Reply> caller, long call) {}
