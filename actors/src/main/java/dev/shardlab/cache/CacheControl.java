package dev.shardlab.cache;

import dev.shardlab.network.ReplyTo;
import dev.shardlab.shard.ShardId;

/** What can be asked of either cache about a shard. Both are answered with {@link CacheStats}. */
public record CacheControl(ShardId shard, boolean clear, ReplyTo replyTo)
    implements RequestCache.Command, QueryCache.Command {}
