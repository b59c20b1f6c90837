package dev.shardlab.query;

import dev.shardlab.query.FilterReport.Miss;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.util.FixedBitSet;

/** Takes doc sets from the query cache, and notes those that the engines would add to it. */
final class FilterEvaluator {
  private final CachedFilters cache;
  private final Set<Plan> used = new LinkedHashSet<>();
  private final Set<CachedFilters.Key> hits = new LinkedHashSet<>();
  private final Map<CachedFilters.Key, Miss> misses = new LinkedHashMap<>();
  private final Map<CachedFilters.Key, FixedBitSet> computed = new LinkedHashMap<>();

  FilterEvaluator(CachedFilters cache) {
    this.cache = cache;
  }

  FixedBitSet docs(Plan filter, ShardContext context, int segment) {
    if (usesNeeded(filter) != Plan.NEVER_CACHED) {
      used.add(filter);
    }
    CachedFilters.Key key = new CachedFilters.Key(filter, context.segment(segment));
    FixedBitSet held = cache.sets().get(key);
    if (held != null) {
      hits.add(key);
      return held;
    }
    Miss miss = whyMissed(key);
    misses.put(key, miss);
    FixedBitSet docs = filter.docs(context, segment);
    if (miss == Miss.NOT_HELD) {
      computed.put(key, docs);
    }
    return docs;
  }

  FilterReport report() {
    return new FilterReport(
        List.copyOf(used),
        List.copyOf(hits),
        Collections.unmodifiableMap(new LinkedHashMap<>(misses)),
        Collections.unmodifiableMap(new LinkedHashMap<>(computed)));
  }

  private Miss whyMissed(CachedFilters.Key key) {
    if (key.segment().docCount() < cache.smallestSegment()) {
      return Miss.SEGMENT_TOO_SMALL;
    }
    int needed = usesNeeded(key.filter());
    if (needed == Plan.NEVER_CACHED) {
      return Miss.NEVER_CACHED;
    }
    int earlierUses = cache.uses().getOrDefault(key.filter(), 0);
    if (earlierUses + 1 >= needed) {
      return Miss.NOT_HELD;
    }
    return earlierUses == 0 ? Miss.FIRST_SIGHT : Miss.TOO_FEW_USES;
  }

  private static int usesNeeded(Plan filter) {
    return filter.runsScript() ? Plan.NEVER_CACHED : filter.usesBeforeCaching();
  }
}
