package dev.shardlab.network;

import java.util.Set;

/** A message to a job: the outcome of a numbered call, or the reason that none will come. */
public sealed interface Reply {

  record Answered(long call, Object value) implements Reply {}

  record Failed(long call, Failure failure) implements Reply {}

  /** No call to these nodes will be answered. */
  record Disconnected(Set<Integer> nodes) implements Reply {}

  /** The job's client has cancelled its request. */
  record Abandoned() implements Reply {}
}
