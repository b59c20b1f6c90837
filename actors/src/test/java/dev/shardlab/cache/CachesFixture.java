package dev.shardlab.cache;

import dev.shardlab.json.Json;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.search.ShardResult;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.shard.ActorFixture;
import dev.shardlab.shard.PublishedSnapshot;
import dev.shardlab.shard.SearcherPool;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.pekko.actor.typed.ActorRef;

/** A shard's store behind its node's two caches and searchers, with the test as the node. */
abstract class CachesFixture extends ActorFixture {
  protected ShardId id;
  protected Caches caches;
  protected ShardStore store;

  protected void start(String settings, long requestCacheBytes) {
    IndexMetadata index = index(settings);
    id = ShardId.of(index, 0);
    ActorRef<SearcherPool.Command> pool = kit.spawn(SearcherPool.create(NODE, 2, 10));
    ActorRef<QueryCache.Command> queries =
        kit.spawn(QueryCache.create(NODE.outbox(), 1 << 20, new LookupCounter(), pool));
    caches =
        new Caches(
            kit.spawn(RequestCache.create(NODE, requestCacheBytes, new LookupCounter(), queries)),
            queries);
    store = new ShardStore(index.name(), 0, index.mapping(), NODE.clock());
    publish(store.snapshot());
  }

  protected void add(int firstId, int count) {
    for (int n = firstId; n < firstId + count; n++) {
      String source =
          "{'kind': 'k%d', 'n': %d, 'at': '2024-05-0%d'}".formatted(n % 3, n, 1 + n % 9);
      store.index(
          String.valueOf(n), null, new BytesRef(Json.bytes(json(source))), WriteCondition.NONE);
    }
    publish(store.refresh());
  }

  protected void publish(Snapshot snapshot) {
    caches.published(new PublishedSnapshot(id, snapshot, true));
  }

  protected ShardResult search(ShardQuery query) {
    caches.search(query, store.snapshot(), replyTo());
    return answer(ShardResult.class);
  }

  protected ShardResult search(String body) {
    return search(query(id, body));
  }

  protected CacheStats control(CacheControl.Cache cache, boolean clear) {
    caches.control(new CacheControl(cache, id, clear, replyTo()));
    return answer(CacheStats.class);
  }
}
