package dev.shardlab.bench.simulation;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What happened in some fault runs, and which guarantees they violated. */
final class FaultRunResults {
  enum Event {
    ACKNOWLEDGED_WRITES,
    REFUSED_WRITES,
    WHOLE_SEARCHES,
    PARTIAL_SEARCHES,
    REFUSED_SEARCHES,
    WHOLE_READS_OF_FIXED_DOCUMENTS,
    REQUESTS_UNDER_NO_FAULT,
    REQUESTS_UNDER_FAULTS,
    INDICES_RECREATED,
    REPLICA_CHANGES,
    FAILOVERS,
    STOPS,
    PROMOTIONS,
    SHARDS_CHECKED,
    SHARDS_LOST_WITH_THEIR_LAST_COPY,
    CLUSTERS_LOST_WITH_THEIR_LAST_MEMBER
  }

  private final Map<Event, Long> counts = new EnumMap<>(Event.class);
  private final List<String> violations = new ArrayList<>();
  private long seed;

  void startRun(long next) {
    seed = next;
  }

  void count(Event event, long times) {
    counts.merge(event, times, Long::sum);
  }

  void require(boolean holds, String otherwise) {
    if (!holds) {
      violations.add("seed " + seed + ": " + otherwise);
    }
  }

  Map<Event, Long> counts() {
    return counts;
  }

  List<String> violations() {
    return violations;
  }
}
