package dev.shardlab.network;

/** The outcome of one call, which the caller knows by its number. */
public sealed interface Reply {
  long call();

  record Answered(long call, Object value) implements Reply {}

  record Failed(long call, Failure failure) implements Reply {}
}
