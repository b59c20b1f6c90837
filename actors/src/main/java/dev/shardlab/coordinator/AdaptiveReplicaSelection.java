package dev.shardlab.coordinator;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Decides which nodes a coordinator's searches try last, more simply than the engines do. A node's
 * score is its recent response time, times one more than the searches that now wait for it.
 */
final class AdaptiveReplicaSelection {
  /** The engines' weight of the newest response time. */
  private static final double NEWEST_WEIGHT = 0.3;

  /**
   * Each search that avoids a node moves its time this share of the way to the best, so it is tried
   * again later.
   */
  private static final double DECAY = 0.15;

  /** Nodes closer than this to the best share the load evenly. */
  private static final double SLOW_FACTOR = 4;

  private static final class NodeStats {
    double nanos = Double.NaN;
    int waiting;

    double score() {
      return nanos * (1 + waiting);
    }
  }

  private final Map<Integer, NodeStats> byNode = new TreeMap<>();

  void queried(int node) {
    stats(node).waiting++;
  }

  void answered(int node, Duration after) {
    NodeStats stats = stats(node);
    stats.waiting--;
    stats.nanos =
        Double.isNaN(stats.nanos)
            ? after.toNanos()
            : stats.nanos + NEWEST_WEIGHT * (after.toNanos() - stats.nanos);
  }

  /** Call it once for each request. */
  Set<Integer> slowNodes() {
    if (byNode.isEmpty()) {
      return Set.of();
    }
    NodeStats best = Collections.min(byNode.values(), Comparator.comparingDouble(NodeStats::score));
    Set<Integer> slow = new TreeSet<>();
    byNode.forEach(
        (node, stats) -> {
          if (stats.score() > SLOW_FACTOR * best.score()) {
            slow.add(node);
            stats.nanos -= DECAY * (stats.nanos - best.nanos);
          }
        });
    return slow;
  }

  private NodeStats stats(int node) {
    return byNode.computeIfAbsent(node, first -> new NodeStats());
  }
}
