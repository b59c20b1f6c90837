package dev.shardlab.cache;

import dev.shardlab.network.Call;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.shard.ShardId;

/** What can be asked of either cache about a shard. It is answered with {@link CacheStats}. */
public record CacheControl(Cache cache, ShardId shard, boolean clear, ReplyTo replyTo)
    implements RequestCache.Command, QueryCache.Command, Call {
  public enum Cache {
    REQUEST,
    QUERY
  }
}
