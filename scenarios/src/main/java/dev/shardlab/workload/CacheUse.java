package dev.shardlab.workload;

import dev.shardlab.cache.Lookups;
import dev.shardlab.cluster.Simulation;

/** The look-ups in the request cache and the query cache. */
public record CacheUse(Lookups requests, Lookups queries) {
  static CacheUse read(Simulation simulation) {
    return new CacheUse(simulation.requestCacheLookups(), simulation.queryCacheLookups());
  }

  CacheUse since(CacheUse earlier) {
    return new CacheUse(requests.since(earlier.requests), queries.since(earlier.queries));
  }
}
