package dev.shardlab.query;

import dev.shardlab.engine.CacheTraits;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.DocSet;
import dev.shardlab.segment.Snapshot;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes doc sets from the query cache, and notes those that the engines would add to it. */
final class QueryCacheClient {
  private static final double SMALLEST_SHARE = 0.03;

  private final CachedFilters cache;
  private final long smallestSegment;
  private final Set<Plan> timed = new HashSet<>();
  private final Set<Plan> used = new LinkedHashSet<>();
  private final Set<CachedFilters.Key> hits = new LinkedHashSet<>();
  private final Map<CachedFilters.Key, MissReason> misses = new LinkedHashMap<>();
  private final Map<CachedFilters.Key, DocSet> computed = new LinkedHashMap<>();

  private int bypasses;

  QueryCacheClient(CachedFilters cache, Snapshot snapshot, Engine engine) {
    this.cache = cache;
    this.smallestSegment = Math.max(cache.smallestSegment(), smallestAmong(snapshot, engine));
  }

  /** Notes that a filter's bounds came from the time of the search. */
  void dependsOnNow(Plan filter) {
    timed.add(filter);
  }

  /**
   * Evaluates plans that name a field by its path alone, which does not say what a runtime field
   * holds.
   */
  <T> T bypassed(Supplier<T> evaluation) {
    bypasses++;
    try {
      return evaluation.get();
    } finally {
      bypasses--;
    }
  }

  DocSet docs(Plan filter, ShardContext context, int segment) {
    if (bypasses > 0) {
      return context.queries().evaluate(filter, segment);
    }
    if (usesNeeded(filter) != Plan.NEVER_CACHED) {
      used.add(filter);
    }
    CachedFilters.Key key = new CachedFilters.Key(filter, context.reader().segment(segment));
    DocSet held = cache.sets().get(key);
    if (held != null) {
      hits.add(key);
      return held;
    }
    DocSet docs = context.queries().evaluate(filter, segment);
    MissReason refusal = refusal(key);
    if (refusal != null) {
      misses.put(key, refusal);
      return docs;
    }
    int earlierUses = cache.uses().getOrDefault(filter, 0);
    misses.put(key, whyNotYetHeld(filter, earlierUses));
    if (earlierUses + 1 >= usesNeeded(filter)) {
      computed.put(key, docs);
    }
    return docs;
  }

  FilterReport report() {
    if (used.isEmpty() && hits.isEmpty() && misses.isEmpty()) {
      return FilterReport.NONE;
    }
    return new FilterReport(
        List.copyOf(used),
        List.copyOf(hits),
        Collections.unmodifiableMap(new LinkedHashMap<>(misses)),
        Collections.unmodifiableMap(new LinkedHashMap<>(computed)));
  }

  /** Why the filter cannot be cached here however often it is used, or null. */
  private @Nullable MissReason refusal(CachedFilters.Key key) {
    if (cache.equals(CachedFilters.NONE)) {
      return MissReason.TURNED_OFF;
    }
    if (key.segment().docCount() < smallestSegment) {
      return MissReason.SEGMENT_TOO_SMALL;
    }
    return usesNeeded(key.filter()) == Plan.NEVER_CACHED ? MissReason.NEVER_CACHED : null;
  }

  private MissReason whyNotYetHeld(Plan filter, int earlierUses) {
    if (earlierUses == 0) {
      return timed.contains(filter) ? MissReason.USES_NOW : MissReason.FIRST_SIGHT;
    }
    return earlierUses < usesNeeded(filter) ? MissReason.TOO_FEW_USES : MissReason.REFRESHED_SINCE;
  }

  /** A segment that is small for its shard will soon be merged away. */
  private static long smallestAmong(Snapshot snapshot, Engine engine) {
    long docs = snapshot.docCount();
    return engine.has(CacheTraits.CACHES_BY_AVERAGE_SEGMENT)
        ? docs / Math.max(1, snapshot.segments().size()) / 2 + 1
        : (long) Math.ceil(docs * SMALLEST_SHARE);
  }

  private static int usesNeeded(Plan filter) {
    return filter.runsScript() ? Plan.NEVER_CACHED : filter.usesBeforeCaching();
  }
}
