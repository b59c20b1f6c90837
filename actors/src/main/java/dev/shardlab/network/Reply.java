package dev.shardlab.network;

import java.util.Set;

/**
 * What a caller hears: the outcome of a call, which it knows by its number, or why none will come.
 */
public sealed interface Reply {

  record Answered(long call, Object value) implements Reply {}

  record Failed(long call, Failure failure) implements Reply {}

  /** No call to these nodes will be answered. */
  record Disconnected(Set<Integer> nodes) implements Reply {}

  /** The caller's own client no longer waits. */
  record Abandoned() implements Reply {}
}
