package dev.shardlab.operation;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.cache.CacheControl.Cache;
import dev.shardlab.cache.CacheStats;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.shard.CopyId;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.StoreTask;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** The statistics of a shard and of its share of the two caches, or the sum of several. */
public record ShardStats(StoreStats store, CacheStats requestCache, CacheStats queryCache) {
  private static final ShardStats NONE =
      new ShardStats(StoreStats.NONE, CacheStats.NONE, CacheStats.NONE);

  public static Broadcast<ShardStats> of(IndexPattern indices) {
    return Broadcast.toCopies(indices, ShardStats::gather);
  }

  /** Shards that did not answer count as nothing. */
  public static ShardStats sum(List<Broadcast.Part<ShardStats>> parts) {
    return parts.stream()
        .map(part -> requireNonNullElse(part.outcome().value(), NONE))
        .reduce(NONE, ShardStats::plus);
  }

  public static List<Broadcast.Part<ShardStats>> primaries(List<Broadcast.Part<ShardStats>> parts) {
    return parts.stream().filter(Broadcast.Part::primary).toList();
  }

  /** The parts of each index, in order of name. */
  public static Collection<List<Broadcast.Part<ShardStats>>> byIndex(
      List<Broadcast.Part<ShardStats>> parts) {
    return parts.stream()
        .collect(
            Collectors.groupingBy(part -> part.index().name(), TreeMap::new, Collectors.toList()))
        .values();
  }

  private static CompletableFuture<ShardStats> gather(Session session, CopyId copy) {
    CompletableFuture<CacheStats> requests = session.cacheStats(copy, Cache.REQUEST, false);
    CompletableFuture<CacheStats> queries = session.cacheStats(copy, Cache.QUERY, false);
    return session
        .execute(copy, new StoreTask.Measure())
        .thenCompose(
            store ->
                requests.thenCombine(
                    queries, (request, query) -> new ShardStats(store, request, query)));
  }

  private ShardStats plus(ShardStats other) {
    return new ShardStats(
        store.plus(other.store),
        requestCache.plus(other.requestCache),
        queryCache.plus(other.queryCache));
  }
}
