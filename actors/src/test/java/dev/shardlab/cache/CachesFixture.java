package dev.shardlab.cache;

import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.search.ShardResult;
import dev.shardlab.shard.ActorFixture;
import dev.shardlab.shard.SearcherPool;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.StoreTask;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;

/** One shard behind its node's two caches, all of them real. */
abstract class CachesFixture extends ActorFixture {
  protected ShardId id;
  protected Caches caches;
  protected ActorRef<Shard.Command> shard;

  protected void start(String settings, long requestCacheBytes) {
    IndexMetadata index = index(settings);
    id = ShardId.of(index, 0);
    ActorRef<QueryCache.Command> queries = kit.spawn(QueryCache.create(NODE.outbox(), 1 << 20));
    caches = new Caches(kit.spawn(RequestCache.create(NODE, requestCacheBytes, queries)), queries);
    shard =
        kit.spawn(
            Shard.create(
                index, 0, NODE, caches, kit.spawn(SearcherPool.create(NODE, caches, 2, 10))));
    TestProbe<Shard.Configured> configured = kit.createTestProbe();
    shard.tell(new Shard.Configure(index, configured.ref()));
    configured.receiveMessage();
    lead(shard, index);
  }

  protected void add(int firstId, int count) {
    List<String> documents =
        IntStream.range(firstId, firstId + count)
            .mapToObj(
                n ->
                    "{'kind': 'k"
                        + n % 3
                        + "', 'n': "
                        + n
                        + ", 'at': '2024-05-0"
                        + (1 + n % 9)
                        + "'}")
            .toList();
    execute(writes(firstId, true, documents));
  }

  protected void execute(StoreTask<?> task) {
    shard.tell(new Shard.Execute(task, replyTo()));
    answer(Object.class);
  }

  protected ShardResult search(ShardQuery query) {
    caches.requests().tell(new RequestCache.Search(query, replyTo()));
    return answer(ShardResult.class);
  }

  protected ShardResult search(String body) {
    return search(query(id, body));
  }

  protected CacheStats control(ActorRef<? super CacheControl> cache, boolean clear) {
    cache.tell(new CacheControl(id, clear, replyTo()));
    return answer(CacheStats.class);
  }
}
