package dev.shardlab.workload;

import dev.shardlab.cache.Lookups;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ShardStats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The look-ups in the request cache and the query cache. */
public record CacheUse(Lookups requests, Lookups queries) {
  private static final CacheUse NONE = new CacheUse(Lookups.NONE, Lookups.NONE);

  record Copy(String indexUuid, int shard, int node) {}

  static Map<Copy, CacheUse> read(Cluster cluster) {
    Map<Copy, CacheUse> copies = new HashMap<>();
    for (Broadcast.Part<ShardStats> part : cluster.execute(ShardStats.of(IndexPattern.of("*")))) {
      ShardStats stats = ShardStats.sum(List.of(part));
      copies.put(
          new Copy(part.index().uuid(), part.shard(), part.node()),
          new CacheUse(stats.requestCache().lookups(), stats.queryCache().lookups()));
    }
    return copies;
  }

  /** As in the engines, a copy that is lost takes its counts with it. */
  static CacheUse between(Map<Copy, CacheUse> before, Map<Copy, CacheUse> after) {
    CacheUse sum = NONE;
    for (Map.Entry<Copy, CacheUse> copy : after.entrySet()) {
      CacheUse earlier = before.getOrDefault(copy.getKey(), NONE);
      sum =
          new CacheUse(
              sum.requests.plus(added(earlier.requests, copy.getValue().requests)),
              sum.queries.plus(added(earlier.queries, copy.getValue().queries)));
    }
    return sum;
  }

  /** A count that fell means that the copy was rebuilt, and began again at 0. */
  private static Lookups added(Lookups earlier, Lookups later) {
    Lookups difference = later.since(earlier);
    boolean fell =
        difference.hits() < 0 || difference.misses().values().stream().anyMatch(count -> count < 0);
    return fell ? later : difference;
  }
}
