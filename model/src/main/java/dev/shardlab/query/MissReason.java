package dev.shardlab.query;

import java.util.Locale;

/** Why a cache did not have the answer. */
public enum MissReason {
  /** By the index's settings, by the request, or because the request reads a held snapshot. */
  TURNED_OFF,
  /** The request cache takes only {@code size: 0}, unless the request insists. */
  ASKS_FOR_HITS,
  /** The result, or the filter, depends on the time of the search. */
  USES_NOW,
  /** A script draws random numbers, or a {@code random_sampler} has no seed. */
  RANDOM_SCRIPT,
  TIMED_OUT,
  SEGMENT_TOO_SMALL,
  /** The filter is too cheap to cache, such as a single term, or it runs a script. */
  NEVER_CACHED,
  FIRST_SIGHT,
  TOO_FEW_USES,
  /** A refresh or a merge dropped the result, or brought a segment that is new to the filter. */
  REFRESHED_SINCE,
  MAPPING_CHANGED,
  CLEARED,
  EVICTED,
  /** The entry alone would overflow the cache. */
  TOO_LARGE,
  /** Another search was computing the same entry. */
  STILL_COMPUTING;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
