package dev.shardlab.scenario;

import java.util.List;

/** One entry of a scenario's {@code steps}. */
public interface Step {
  void run(Run run);

  /** The searches that this step measures, which decide the fields that are loaded. */
  default List<Inquiry> inquiries() {
    return List.of();
  }

  /** Whether it needs the documents as they were written, and in the cluster's own shards. */
  default boolean readsSource() {
    return readsAnything()
        || inquiries().stream().anyMatch(inquiry -> inquiry.question().readsSource());
  }

  /** Whether the scenario must run under virtual time. */
  default boolean needsSimulation() {
    return false;
  }

  /** Whether it may read fields that its questions do not name. */
  default boolean readsAnything() {
    return false;
  }
}
