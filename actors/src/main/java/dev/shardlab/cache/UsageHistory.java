package dev.shardlab.cache;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** How often each filter occurs among a shard's latest uses, which decides what is cached. */
final class UsageHistory<T> {
  /** The length of Lucene's history. */
  static final int LENGTH = 256;

  private final Deque<T> latest = new ArrayDeque<>();
  private final Map<T, Integer> counts = new HashMap<>();

  void add(T filter) {
    latest.add(filter);
    counts.merge(filter, 1, Integer::sum);
    if (latest.size() > LENGTH) {
      counts.computeIfPresent(latest.remove(), (oldest, count) -> count == 1 ? null : count - 1);
    }
  }

  Map<T, Integer> counts() {
    return Map.copyOf(counts);
  }
}
