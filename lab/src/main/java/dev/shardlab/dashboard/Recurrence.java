package dev.shardlab.dashboard;

import java.time.Duration;
import java.util.SortedMap;

/** How a panel's searches come again, which decides what the request cache can do for them. */
public sealed interface Recurrence {
  Recurrence UNKNOWN = new Unknown();

  /** A request that was pasted. */
  record Unknown() implements Recurrence {}

  /**
   * A dashboard's panel.
   *
   * @param from the range as it is saved, such as {@code now-24h}
   * @param refresh zero if it does not refresh by itself
   */
  record Reloaded(String from, String to, Duration refresh) implements Recurrence {}

  /**
   * The requests of one shape in a log.
   *
   * @param entries lines of the log, of which a search has one for each slow shard and phase
   * @param differInValues whether more than their times differs
   * @param repeats searches that are the same as an earlier one
   * @param repeatsIfRounded the same, had every time in them been rounded to each step
   */
  record Recorded(
      long searches,
      long entries,
      boolean differInValues,
      long repeats,
      SortedMap<Duration, Long> repeatsIfRounded)
      implements Recurrence {}
}
