package dev.shardlab.shard;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The cancelled searches, each identified by its {@link SearchClock}. A node's actor adds them and
 * its searchers look them up, since a searcher at work reads no messages. They are remembered
 * because a cancellation may overtake the search that it is meant for.
 */
public final class Cancellations {
  /** Far more than coordinators run at once. A search that is forgotten still has its deadline. */
  private static final int REMEMBERED = 4096;

  private final Set<SearchClock> cancelled = ConcurrentHashMap.newKeySet();
  private final Deque<SearchClock> oldestFirst = new ArrayDeque<>();

  /** For one thread at a time. */
  public void add(SearchClock clock) {
    SearchClock search = clock.original();
    if (cancelled.add(search)) {
      oldestFirst.add(search);
    }
    if (oldestFirst.size() > REMEMBERED) {
      cancelled.remove(oldestFirst.remove());
    }
  }

  boolean contains(SearchClock search) {
    return !cancelled.isEmpty() && cancelled.contains(search.original());
  }
}
