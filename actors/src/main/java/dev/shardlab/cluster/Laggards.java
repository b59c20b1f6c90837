package dev.shardlab.cluster;

import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Adaptive replica selection, simplified: which nodes a coordinator's searches should try last. A
 * node's score is its recent response time, times one more than the searches that now wait for it.
 */
final class Laggards {
  /** The engines' weight of the newest response time. */
  private static final double NEWEST_WEIGHT = 0.3;

  /** Each search that shuns a node forgives it this share of its lag, so it is tried again. */
  private static final double FORGIVEN = 0.15;

  /** Nodes closer than this to the best share the load evenly. */
  private static final double LAG_FACTOR = 4;

  private static final class Standing {
    double nanos = Double.NaN;
    int waiting;

    double score() {
      return nanos * (1 + waiting);
    }
  }

  private final Map<Integer, Standing> byNode = new TreeMap<>();

  void asked(int node) {
    standing(node).waiting++;
  }

  void answered(int node, Duration after) {
    Standing standing = standing(node);
    standing.waiting--;
    standing.nanos =
        Double.isNaN(standing.nanos)
            ? after.toNanos()
            : standing.nanos + NEWEST_WEIGHT * (after.toNanos() - standing.nanos);
  }

  /** Call it once for each request. */
  Set<Integer> next() {
    Standing best =
        byNode.values().stream().min(Comparator.comparingDouble(Standing::score)).orElse(null);
    if (best == null) {
      return Set.of();
    }
    Set<Integer> lagging = new TreeSet<>();
    byNode.forEach(
        (node, standing) -> {
          if (standing.score() > LAG_FACTOR * best.score()) {
            lagging.add(node);
            standing.nanos -= FORGIVEN * (standing.nanos - best.nanos);
          }
        });
    return lagging;
  }

  private Standing standing(int node) {
    return byNode.computeIfAbsent(node, first -> new Standing());
  }
}
